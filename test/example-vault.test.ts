import { expect, test } from "vitest";
import { REQUIREMENT_KINDS, SCHEME_LEVELS, STATUSES } from "../src/domain/vocabulary";
import { cli } from "./support/bridge";
import { exampleVault } from "./support/vault";

test("the example vault has no problems, and nothing to repair", () => {
  const vault = exampleVault();
  const before = vault.snapshot();
  expect(cli(vault, ["validate", "--fix"])).toMatchObject({ status: 0, stdout: "Toolshed: 45 nodes, no problems.\n" });
  expect(vault.snapshot()).toEqual(before);
});

test("it shows every level, status and kind of requirement and check, a proposal and a recheck", () => {
  const vault = exampleVault();
  const notes = vault.paths().filter((path) => path.endsWith(".md"));
  const words = notes.map((path) => vault.properties(path)).flatMap(({ type, status, kind }) => [type, status, kind]);
  const wanted = [
    ...SCHEME_LEVELS.agile,
    ...STATUSES,
    ...REQUIREMENT_KINDS,
    "proposed",
    "shipped",
    "doc",
    "diagram",
    "proposal",
  ];
  const requirements = notes.map((path) => vault.properties(path)).filter(({ type }) => type === "requirement");
  expect(requirements.flatMap(Object.keys)).toEqual(expect.arrayContaining(["forbid", "read_only", "verify"]));
  expect(words).toEqual(expect.arrayContaining(wanted));
  expect(cli(vault, ["call", "search_project", '{"recheck": true}']).stdout).toContain("Overlap check");
});

test("its canvas points at cards and notes that exist", () => {
  const vault = exampleVault();
  const { nodes, edges } = JSON.parse(vault.read("Toolshed/Diagrams/Repair day sketch.canvas"));
  const ends = edges.flatMap(({ fromNode, toNode }) => [fromNode, toNode]);
  expect(nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(ends));
  expect(nodes.filter(({ file }) => file).map(({ file }) => vault.has(file))).toEqual([true]);
});
