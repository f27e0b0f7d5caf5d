// Node loads this before each program that a test starts. Most of the bridge's start goes into compiling its 4 MB, and
// the tests start it over a thousand times, so they share V8's code from one run. Node 22 has NODE_COMPILE_CACHE, but
// that leaves out the functions that are compiled on their first call. A copy of the bridge starts without the cache.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { wrap } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const BRIDGE = join(__dirname, "../../dist/vault-architect.cjs");
const CACHE = process.env.BRIDGE_CODE_CACHE;

require.extensions[".cjs"] = (module, filename) => {
  if (filename !== BRIDGE) return require.extensions[".js"](module, filename);
  const cachedData = existsSync(CACHE) ? readFileSync(CACHE) : undefined;
  const source = readFileSync(filename, "utf8").replace("#!", "//");
  const script = new Script(wrap(source), { filename, cachedData });
  if (!cachedData) process.on("exit", () => writeFileSync(CACHE, script.createCachedData()));
  script.runInThisContext()(module.exports, module.require.bind(module), module, filename, dirname(filename));
};
