import { build } from "esbuild";
import { readFileSync } from "node:fs";
import ts from "typescript";
import { brotliCompressSync, constants } from "node:zlib";

// The bridge is one file, and Node parses all of it at every start. What is here keeps that short.

const pack = (bytes) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }).toString("base64");

/**
 * Adds a value to the bundle, and answers with the code that reads it. It lies in a comment, which Node passes over far
 * faster than a string, and is read from the source of the function around it. The footer keeps it from esbuild.
 */
function stow({ footer }, name, value) {
  const holder = `stowed_${name.replace(/\W/g, "_")}`;
  const json = JSON.stringify(value).replaceAll("*/", "*\\/");
  footer.js += `function ${holder}(){/*${json}*/}\n`;
  return `((source) => JSON.parse(source.slice(source.indexOf("/*") + 2, source.lastIndexOf("*/"))))(String(${holder}))`;
}

/** The module `bundled-assets`: files by name, compressed. */
export function bundledAssets(files) {
  const packed = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, pack(bytes)]));
  return {
    name: "bundled-assets",
    setup({ initialOptions, onResolve, onLoad }) {
      const contents = `export default ${stow(initialOptions, "assets", packed)};`;
      onResolve({ filter: /^bundled-assets$/ }, ({ path }) => ({ path, namespace: "assets" }));
      onLoad({ filter: /./, namespace: "assets" }, () => ({ contents }));
    },
  };
}

/** Large parts of libraries that the bridge never calls. */
export const withoutUnusedParts = {
  name: "without-unused-parts",
  setup({ onLoad }) {
    // Outlines need only markmap-lib's tokens.
    onLoad({ filter: /node_modules[\\/]markmap-html-parser[\\/]/ }, () => ({
      contents: "export const buildTree = null;",
    }));
    // The MCP SDK validates JSON Schema only for elicitation.
    onLoad({ filter: /sdk[\\/].*[\\/]ajv-provider\.js$/ }, () => ({
      contents: "export class AjvJsonSchemaValidator {}",
    }));
    // It builds a schema for every message of the protocol as it loads. Those that nothing names can go.
    onLoad({ filter: /sdk[\\/]dist[\\/]esm[\\/]types\.js$/ }, ({ path }) => ({ contents: withPureConstants(path) }));
  },
};

/** A module's source, in which esbuild may drop any constant that is not used. */
function withPureConstants(path) {
  const source = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const textOf = (statement) => {
    const value = ts.isVariableStatement(statement) && statement.declarationList.declarations[0].initializer;
    if (!value || !ts.isCallExpression(value)) return statement.getText();
    return `${source.text.slice(statement.getStart(), value.getStart())}/* @__PURE__ */ (() => ${value.getText()})();`;
  };
  return source.statements.map(textOf).join("\n");
}

/** Compiles each library only when one of its exports is first used. */
export function deferredLibraries(names, options) {
  return {
    name: "deferred-libraries",
    async setup({ initialOptions, onResolve, onLoad }) {
      const stubs = new Map();
      for (const name of names) {
        const exported = Object.keys(await import(name)).filter((each) => each !== "default" && !each.includes("."));
        const stdin = { contents: `export { ${exported} } from "${name}";`, resolveDir: process.cwd() };
        const { outputFiles } = await build({ ...options, stdin, write: false });
        stubs.set(name, stubFor(exported, stow(initialOptions, name, outputFiles[0].text)));
      }
      onResolve({ filter: new RegExp(`^(${names.join("|")})$`) }, ({ path }) => ({ path, namespace: "deferred" }));
      onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({ contents: stubs.get(path) }));
    },
  };
}

const stubFor = (exported, source) => `
  let loaded;
  function load() {
    if (!loaded) new Function("module", "require", ${source})((loaded = {}), (id) => require(id));
    return loaded.exports;
  }
  for (const name of ${JSON.stringify(exported)}) {
    Object.defineProperty(exports, name, { enumerable: true, get: () => load()[name] });
  }`;

/** esbuild leaves other characters in regular expressions, and a single one doubles what Node holds of the file. */
export function asAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
