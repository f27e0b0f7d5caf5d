// Node loads this before each program that a test starts. Half of the bridge's start goes into compiling it, and the
// tests start it over a thousand times, so they share the code that V8 compiled in the first run. A copy of the bridge,
// such as the one that `init` makes, starts without the cache.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const BRIDGE = join(__dirname, "../../dist/vault-architect.cjs");
const CODE = process.env.BRIDGE_CODE_CACHE;
/** The source as V8 holds it, which is read faster than UTF-8. */
const SOURCE = `${CODE}.source`;

function compileAndSave() {
  const body = readFileSync(BRIDGE, "utf8").replace("#!", "//");
  const source = `(function (exports, require, module, __filename, __dirname) {${body}\n})`;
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
