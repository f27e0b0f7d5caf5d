// Node loads this before each program that a test starts. Most of the bridge's start goes into compiling its 4 MB, and
// the tests start it over a thousand times, so they share V8's code from one run. Node 22 has NODE_COMPILE_CACHE, but
// that leaves out the functions that are compiled on their first call. A copy of the bridge starts without the cache.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { wrap } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const BRIDGE = join(__dirname, "../../dist/vault-architect.cjs");
const CODE = process.env.BRIDGE_CODE_CACHE;
/** The source as V8 holds it, which is read faster than UTF-8. */
const SOURCE = `${CODE}.source`;

function compileAndSave() {
  const source = wrap(readFileSync(BRIDGE, "utf8").replace("#!", "//"));
  const script = new Script(source, { filename: BRIDGE });
  writeFileSync(SOURCE, source, "utf16le");
  process.on("exit", () => writeFileSync(CODE, script.createCachedData()));
  return script;
}

require.extensions[".cjs"] = (module, filename) => {
  if (filename !== BRIDGE) return require.extensions[".js"](module, filename);
  const script = existsSync(CODE)
    ? new Script(readFileSync(SOURCE, "utf16le"), { filename, cachedData: readFileSync(CODE) })
    : compileAndSave();
  script.runInThisContext()(module.exports, module.require.bind(module), module, filename, dirname(filename));
};
