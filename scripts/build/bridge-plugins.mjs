import { build } from "esbuild";
import { brotliCompressSync, constants } from "node:zlib";

// The bridge is one file, and Node parses all of it at every start. What is here keeps that short.

const pack = (bytes) =>
  brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }).toString("base64");

/** The module `bundled-assets`: files by name, compressed. */
export function bundledAssets(files) {
  const packed = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, pack(bytes)]));
  return {
    name: "bundled-assets",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^bundled-assets$/ }, ({ path }) => ({ path, namespace: "assets" }));
      onLoad({ filter: /./, namespace: "assets" }, () => ({ contents: JSON.stringify(packed), loader: "json" }));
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
  },
};

/** Holds each library as a string, which is quick to pass over, and compiles it when one of its exports is first used. */
export function deferredLibraries(names, options) {
  return {
    name: "deferred-libraries",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: new RegExp(`^(${names.join("|")})$`) }, ({ path }) => ({ path, namespace: "deferred" }));
      onLoad({ filter: /./, namespace: "deferred" }, async ({ path }) => {
        const stdin = { contents: `export * from "${path}";`, resolveDir: process.cwd() };
        const [{ outputFiles }, exported] = await Promise.all([
          build({ ...options, stdin, write: false }),
          import(path),
        ]);
        return {
          contents: `
            const source = ${JSON.stringify(outputFiles[0].text)};
            let loaded;
            function load() {
              if (!loaded) new Function("module", "require", source)((loaded = {}), (id) => require(id));
              return loaded.exports;
            }
            for (const name of ${JSON.stringify(Object.keys(exported))}) {
              Object.defineProperty(exports, name, { enumerable: true, get: () => load()[name] });
            }`,
        };
      });
    },
  };
}

/** esbuild leaves other characters in regular expressions, and a single one doubles what Node holds of the file. */
export function asAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
