import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BRIDGE } from "./support/bridge";

const licensesIn = (bundle: string) => readFileSync(bundle, "utf8").split("/*! Licenses").at(-1);
const textOf = (name: string) => readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim();
const IN_BOTH = ["cheerio", "cytoscape", "d3-hierarchy", "markdown-it", "markmap-view", "preact", "yaml", "zod"];
const ONLY_IN_BRIDGE = ["@modelcontextprotocol/sdk", "commander", "ws"];

test("the plugin carries the licenses of the libraries in it, and of no others", () => {
  const licenses = licensesIn("main.js");
  for (const name of IN_BOTH) expect(licenses, name).toContain(textOf(name));
  for (const name of [...ONLY_IN_BRIDGE, "obsidian"]) expect(licenses).not.toContain(` ${name}@`);
});

test("the bridge carries them too, also for what it loads late or only serves", () => {
  const licenses = licensesIn(BRIDGE);
  for (const name of [...IN_BOTH, ...ONLY_IN_BRIDGE]) expect(licenses, name).toContain(textOf(name));
  expect(licenses).toContain(readFileSync("node_modules/@mermaid-js/core/THIRD_PARTY_NOTICES", "utf8").trim());
});

test("both carry the licenses of libraries that come compiled into others", () => {
  for (const bundle of ["main.js", BRIDGE]) {
    for (const name of ["boolbase", "d3-flextree", "heap", "lodash"])
      expect(licensesIn(bundle)).toMatch(new RegExp(`== ${name} ==\\s+[^=]*copyright`, "i"));
  }
});
