import { Buffer } from "buffer";
import { call, callSync, facts, watchers, type Stats } from "./remote";
import { strict, unmodelled } from "./strict";

const FS_CALLS =
  "access appendFile chmod close exists fchmod fchown fdatasync lchown mkdir open readlink rename rm unlink writeFile".split(
    " ",
  );
let lastWatch = 0;
let isLeaving = false;
addEventListener("pagehide", () => (isLeaving = true));

function fsSync(name: string, ...args: unknown[]) {
  // A page that is unloading can't make a synchronous request. In Obsidian, Node is built in and needs none.
  if (isLeaving) return navigator.sendBeacon("call", JSON.stringify({ name: "fs", args: [name, ...args] }));
  return callSync("fs", name, ...args);
}

function statsFrom(answer: unknown) {
  const stats = answer as Stats | undefined;
  return (
    stats && { ...stats, isFile: () => stats.file, isDirectory: () => stats.folder, isSymbolicLink: () => stats.link }
  );
}

const bytesIn = (file: number) => Uint8Array.from(atob(callSync("peek", file)), (char) => char.charCodeAt(0));

const fs = {
  ...Object.fromEntries(FS_CALLS.map((name) => [`${name}Sync`, fsSync.bind(null, `${name}Sync`)])),
  constants: facts.constants,
  fdatasync: (file: number, done: (error?: unknown) => void) =>
    call("fs", "fdatasyncSync", file).then(() => done(), done),
  readdirSync(path: string, options?: { withFileTypes: true }) {
    const entries = fsSync("readdirSync", path, ...(options ? [options] : [])) as unknown[];
    return options ? entries.map(statsFrom) : entries;
  },
  lstatSync: (...args: unknown[]) => statsFrom(fsSync("lstatSync", ...args)),
  statSync: (...args: unknown[]) => statsFrom(fsSync("statSync", ...args)),
  realpathSync: { native: (path: string) => fsSync("realpathSync", path) },
  fstatSync: (file: number) => statsFrom(fsSync("fstatSync", file)),
  readFileSync: (file: string | number, encoding?: string) =>
    encoding
      ? fsSync("readFileSync", file, encoding)
      : typeof file === "number"
        ? bytesIn(file)
        : Buffer.from(callSync<string>("readBytes", file), "base64"),
  readSync(file: number, into: Uint8Array) {
    const bytes = bytesIn(file).subarray(0, into.length);
    into.set(bytes);
    return bytes.length;
  },
  watch(path: string, ...rest: unknown[]) {
    const id = ++lastWatch;
    callSync("watch", id, path, rest.length > 1 ? rest[0] : {});
    watchers.set(id, rest.at(-1) as () => void);
    const watcher = { on: () => watcher, close: () => watchers.delete(id) && void call("unwatch", id) };
    return watcher;
  },
};

type GitResult = { status: number; stdout: string; stderr: string };
const onlyGit = (program: string) => (program === "git" ? program : unmodelled(`the program ${program}`));

const childProcess = {
  execFile: (program: string, args: string[], options: object, done: (failed: boolean, output: Buffer) => void) => {
    const end = async (input: string | Buffer = "") => {
      const { status, stdout } = await call<GitResult>(
        onlyGit(program),
        args,
        options,
        Buffer.from(input).toString("base64"),
      );
      done(status !== 0, Buffer.from(stdout, "base64"));
    };
    return { stdin: { on: () => ({ end }) } };
  },
  spawn(program: string, args: string[], options: object) {
    const listeners: Record<string, (value: unknown) => void> = {};
    const on = (source: string) => (event: string, listener: () => void) =>
      (listeners[`${source} ${event}`] = listener);
    const end = async (input = "") => {
      const result = await call<GitResult>(onlyGit(program), args, options, Buffer.from(input).toString("base64"));
      listeners["stdout data"]!(Buffer.from(result.stdout, "base64"));
      listeners["stderr data"]!(Buffer.from(result.stderr));
      listeners["child close"]!(result.status);
    };
    return {
      on: on("child"),
      stdout: { on: on("stdout") },
      stderr: { on: on("stderr") },
      stdin: { on: () => ({ end }) },
    };
  },
  spawnSync: (program: string, args: string[], options: object) => callSync<GitResult>(onlyGit(program), args, options),
};

function createHash(algorithm: string, parts: Buffer[] = []) {
  return {
    update: (part: string | Buffer) => createHash(algorithm, [...parts, Buffer.from(part)]),
    digest: () => callSync("hash", algorithm, Buffer.concat(parts).toString("base64")),
  };
}

const basename = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const MODULES: Record<string, object> = {
  "node:fs": fs,
  "node:path": {
    sep: "/",
    join: (...parts: string[]) => parts.filter(Boolean).join("/").replace(/\/\.$/, ""),
    dirname: (path: string) => path.slice(0, path.lastIndexOf("/")) || "/",
    basename,
    posix: { basename },
    isAbsolute: (path: string) => path.startsWith("/"),
    ...Object.fromEntries(["resolve", "relative", "parse"].map((name) => [name, callSync.bind(null, "path", name)])),
  },
  "node:child_process": childProcess,
  "node:crypto": { createHash },
  "node:querystring": {},
  "node:os": {
    homedir: () => `${facts.vault}/.no-home`,
    hostname: () => facts.hostname,
    userInfo: () => ({ username: facts.username }),
  },
  "node:timers": {
    setTimeout(...args: Parameters<typeof window.setTimeout>) {
      const timer = { id: window.setTimeout(...args), unref: () => timer };
      return timer;
    },
    clearTimeout: (timer?: { id: number }) => window.clearTimeout(timer?.id),
  },
  "node:util": {
    promisify: (work: (value: unknown, done: (error?: unknown) => void) => void) => (value: unknown) =>
      new Promise<void>((resolve, reject) => work(value, (error) => (error ? reject(error) : resolve()))),
  },
};

export function requireNode(name: string) {
  return strict(name, MODULES[name] ?? unmodelled(`the module ${name}`));
}

export const nodeProcess = strict("process", {
  pid: facts.pid,
  platform: facts.platform,
  env: facts.env,
  execPath: facts.execPath,
  once: (event: string) => event === "exit" || unmodelled(`the event ${event}`),
  kill: (pid: number, signal: unknown) => (signal === 0 ? callSync("isAlive", pid) : unmodelled("signals")),
});
