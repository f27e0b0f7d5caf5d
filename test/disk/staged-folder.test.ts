import { readdirSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { thisMachine } from "../../src/disk/machine";
import { stagingFolder } from "../../src/disk/staging";
import { sessionOver } from "../support/memory-session";
import { makeVault, shop } from "../support/vault";

beforeEach(({ skip }) => skip(process.platform !== "linux", "Only Linux flushes many files at once."));

const outline = `The shop's parts.\n\n${Array.from({ length: 500 }, (_, at) => `- Shelf ${at}\n`).join("")}`;

/** Adds 500 nodes to an empty project. `meanwhile` runs once, when their folder has been staged. */
async function build(meanwhile: (vault: ReturnType<typeof makeVault>) => unknown) {
  const vault = makeVault(shop({}));
  let flushes = 0;
  const flush = async () => void (flushes++ === 0 && meanwhile(vault));
  const storage = new DiskStorage(vault.path, { worksIn: () => true, flush });
  const { call } = sessionOver(storage, undefined, thisMachine(vault.path));
  await call("build_hierarchy", { outline });
  expect(readdirSync(stagingFolder(vault.path))).toEqual([]);
  expect(vault.read("Shop/Shop.md")).toContain("The shop's parts.");
  return { vault, call, notes: vault.paths().filter((path) => path.startsWith("Shop/Nodes/")) };
}

test("a new folder is built aside and moved into place, and can be undone", async () => {
  let staged: string[] = [];
  const { vault, call, notes } = await build(({ path }) => (staged = readdirSync(stagingFolder(path))));
  expect([staged.length, notes.length]).toEqual([1, 500]);
  expect(vault.properties("Shelf 499")).toMatchObject({ order: 500 });
  await call("undo_change");
  expect(vault.paths()).toEqual(["Shop/Shop.md"]);
});

test("a note that a person saves in that folder meanwhile is kept", async () => {
  const { vault, notes } = await build((vault) => vault.write("Shop/Nodes/Mine.md", "My note.\n"));
  expect([vault.read("Shop/Nodes/Mine.md"), notes.length]).toEqual(["My note.\n", 501]);
});

test("if another note of the change is edited meanwhile, the folder is taken back, and nothing is doubled", async () => {
  const { vault, notes } = await build((vault) => vault.write("Shop/Shop.md", `${vault.read("Shop/Shop.md")}Mine.\n`));
  expect(vault.read("Shop/Shop.md")).toContain("Mine.");
  expect(notes).toHaveLength(500);
});
