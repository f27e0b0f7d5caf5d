// The Node half of the stand-in. In Obsidian the page has Node built in; here its calls are carried to this process,
// which is therefore the one that holds the vault's lock. It writes only the vault and our own folders, starts only git,
// and ends with its parent.
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { hostname, userInfo } from "node:os";
import paths, { join, resolve, sep } from "node:path";
import { json } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { FsEvents } from "../fs-events.mjs";

const [vault, root, platform, port] = process.argv.slice(2);
/** On a Mac, Obsidian's own watch shares a stream with the plugin's. */
const fsEvents = platform === "darwin" ? new FsEvents(fs) : undefined;
const secret = `/${randomUUID()}/`;
/** These need no secret, and so have the same address in each test. */
const FILES = {
  "variables.css": "styles/page/variables.css",
  "elements.css": "styles/page/elements.css",
  "app.css": "test/support/obsidian/app.css",
  "app.js": ".scratch/obsidian.js",
  "styles.css": "styles.css",
  "main.js": "main.js",
  "manifest.json": "manifest.json",
};
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", json: "application/json" };
/** What the lock reads to tell whether a process is alive. */
const PROCESS_FACTS = /^\/proc\/(\d+\/stat|self\/ns\/pid|sys\/kernel\/random\/boot_id)$/;

/** The code and the user's settings are outside the vault. */
const READS = ["existsSync", "statSync", "lstatSync", "readFileSync", "readdirSync", "readlinkSync", "realpathSync"];

function allowed(path) {
  const isInside = (folder) => (resolve(path) + sep).startsWith(folder + sep);
  // The tests' own configuration and data folders, where sharing keeps its settings and its repository.
  const folders = [vault, process.env.XDG_CONFIG_HOME, process.env.XDG_DATA_HOME];
  if (typeof path === "number" || PROCESS_FACTS.test(path) || folders.some(isInside)) return path;
  throw new Error(`${path} is outside the vault`);
}

const plain = (stats) => ({
  ...stats,
  file: stats.isFile(),
  folder: stats.isDirectory(),
  link: stats.isSymbolicLink(),
});

/** What Obsidian would list at and below a path, with the text of each note. Each folder is watched from then on. */
function tree(path, page, found = []) {
  const absolute = allowed(join(vault, path));
  let stats;
  try {
    stats = fs.statSync(absolute);
    const note = stats.isFile() && path.endsWith(".md") ? fs.readFileSync(absolute, "utf8") : undefined;
    found.push({ path, note, ...plain(stats) });
  } catch {
    return found;
  }
  if (!stats.isDirectory()) return found;
  const below = (name) => (path ? `${path}/${name}` : name);
  const touched = (_event, name) => name?.startsWith(".") || page.send({ touched: below(name) });
  if (!fsEvents) page.watch(`folder ${path}`, absolute, {}, touched);
  else if (!page.watches("vault")) page.watch("vault", absolute, { recursive: true }, touched);
  for (const name of fs.readdirSync(absolute)) if (!name.startsWith(".")) tree(below(name), page, found);
  return found;
}

let page;
const CALLS = {
  facts: () => ({
    vault,
    pid: process.pid,
    platform,
    hostname: hostname(),
    username: userInfo().username,
    constants: fs.constants,
    env: {
      PATH: process.env.PATH,
      XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME,
      XDG_DATA_HOME: process.env.XDG_DATA_HOME,
      ARCHITECT_SAFETY_COPY: process.env.ARCHITECT_SAFETY_COPY,
    },
    execPath: process.execPath,
  }),
  isAlive: (pid) => process.kill(pid, 0),
  tree: (path) => tree(path, page),
  watch: (id, path, options) =>
    page.watch(id, allowed(path), options, (event, name) => page.send({ watch: id, event, name })),
  unwatch: (id) => page.unwatch(id),
  readBytes: (path) => fs.readFileSync(path).toString("base64"),
  /** All of an open file, without moving its position. */
  peek(file) {
    const bytes = Buffer.alloc(fs.fstatSync(file).size);
    return bytes.toString("base64", 0, fs.readSync(file, bytes, 0, bytes.length, 0));
  },
  writeBytes: (path, base64) => fs.writeFileSync(allowed(path), Buffer.from(base64, "base64")),
  path: (name, ...args) => paths[name](...args),
  hash: (algorithm, base64) => createHash(algorithm).update(base64, "base64").digest("hex"),
  git(args, options, base64 = "") {
    const { status, stdout, stderr } = spawnSync("git", args, {
      ...options,
      encoding: undefined,
      input: Buffer.from(base64, "base64"),
    });
    return { status, stdout: stdout?.toString("base64") ?? "", stderr: String(stderr) };
  },
  fs(name, path, ...rest) {
    if (name === "renameSync") allowed(rest[0]);
    const result = fs[name](READS.includes(name) ? path : allowed(path), ...rest);
    if (result instanceof fs.Stats) return plain(result);
    return name === "readdirSync" && rest[0]?.withFileTypes ? result.map(plain) : result;
  },
};

function answer({ id, name, args }) {
  try {
    return { id, result: CALLS[name](...args) };
  } catch ({ message, code }) {
    return { id, error: { message, code } };
  }
}

const server = createServer(async (request, response) => {
  const send = (file, headers) => {
    const type = `${TYPES[file.split(".").at(-1)]}; charset=utf-8`;
    response.writeHead(200, { "content-type": type, ...headers }).end(fs.readFileSync(join(root, file)));
  };
  const [path] = request.url.split("?");
  if (path === secret) return send("test/support/obsidian/index.html");
  if (path === `${secret}call`) return response.end(JSON.stringify(answer(await json(request))));
  const name = path.replace("/stand-in/", "");
  if (!Object.hasOwn(FILES, name)) return response.writeHead(404).end();
  send(FILES[name], { "cache-control": "max-age=3600" });
});

new WebSocketServer({ server, path: secret }).on("connection", (socket, { url }) => {
  const answerWith = (reply) => socket.on("message", (data) => socket.send(JSON.stringify(reply(JSON.parse(data)))));
  if (url.endsWith("?sync")) return answerWith((requests) => requests.map(answer));
  answerWith(answer);
  const watchers = new Map();
  const own = (page = {
    send: (message) => socket.send(JSON.stringify(message)),
    unwatch: (id) => void watchers.get(id)?.close(),
    watches: (id) => watchers.has(id),
    watch(id, path, options, listener) {
      const watcher = (fsEvents ?? fs).watch(path, options, listener).on("error", () => watcher.close());
      own.unwatch(id);
      watchers.set(id, watcher);
    },
  });
  socket.on("close", () => watchers.forEach((watcher) => watcher.close()));
});

// Whoever started this process tries another port.
server.prependListener("error", () => process.exit(1));
server.listen(Number(port), "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}${secret}`));
process.stdin.on("end", () => process.exit()).resume();
