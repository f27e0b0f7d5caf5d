import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const FILE = "node_modules/cytoscape/dist/cytoscape.esm.mjs";

/** The only changes that the build makes to a library. Each `find` must occur exactly once. */
const PATCHES = [
  {
    reason: "Obsidian's review refuses the Function constructor",
    find: "Function('return this')()",
    replace: "globalThis",
  },
  {
    reason: "an idle view must use no CPU, and cytoscape has no option to stop its render loop",
    find: "    requestAnimationFrame(_renderFn);\n  };\n  requestAnimationFrame(_renderFn);",
    // The container's own window, since a pop-out window still draws while the main one is hidden.
    replace: `    if (r.requestedFrame) cy.window().requestAnimationFrame(_renderFn);
    else r.renderLoopStarted = false;
  };
  cy.window().requestAnimationFrame(_renderFn);`,
  },
  {
    reason: "a stopped render loop must start again when there is something to draw",
    find: "  r.renderOptions = options;",
    replace: "  r.renderOptions = options;\n  r.startRenderLoop();",
  },
];

export function patchedCytoscape(source) {
  return PATCHES.reduce((text, { reason, find, replace }) => {
    const parts = text.split(find);
    if (parts.length !== 2) {
      throw new Error(`A patch in scripts/build/patch-cytoscape.mjs no longer matches. It is there because ${reason}.`);
    }
    return parts.join(replace);
  }, source);
}

/** An esbuild plugin. It also resolves the import, so that no other file of the package is bundled unpatched. */
export const patchCytoscape = {
  name: "patch-cytoscape",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^cytoscape$/ }, () => ({ path: resolve(FILE) }));
    onLoad({ filter: /cytoscape\.esm\.mjs$/ }, () => ({ contents: patchedCytoscape(readFileSync(FILE, "utf8")) }));
  },
};
