import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { indexOfTexts, memoryClone } from "../support/memory-clone";
import {
  faultsIn,
  OUTLINE,
  RandomEditor,
  seededRandom,
  seedIds,
  wordsIn,
  type Editable,
} from "../support/random-edits";
import { makeTeam, type TestMachine } from "../support/team";
import { runs } from "../support/test-size";
import { shop } from "../support/vault";

afterEach(() => void vi.restoreAllMocks());

const { seed: firstSeed, numRuns } = runs(2);
const TURNS = 12;

function editable(machine: TestMachine): Editable {
  const { vault, person } = machine;
  return {
    attempt: (role, name, input) => machine[role].attempt(name, input),
    plan: () => person.session.store.read((index) => index.plans[0]),
    files: () => vault.snapshot(),
    edit: (path, text) => (text === undefined ? rmSync(join(vault.path, path)) : vault.write(path, text)),
  };
}

test.each([0, 1])(
  "notes whose names differ only in case both reach every clone (clone %i syncs first)",
  async (first) => {
    const { machines } = await makeTeam(shop({ A: { id: "n-aaaa", type: "epic" }, B: { id: "n-bbbb", type: "epic" } }));
    await machines[0].person.call("update_node", { node: "A", title: "Tax" });
    await machines[1].person.call("update_node", { node: "B", title: "tax" });
    for (const at of [first, 1 - first, first]) await machines[at].sync();
    for (const { vault } of machines)
      expect(vault.paths("Shop/Nodes/")).toEqual(["Shop/Nodes/Tax.md", "Shop/Nodes/tax (bbbb).md"]);
  },
);

test.each(Array.from({ length: numRuns }, (_, at) => firstSeed + at))(
  "three clones that change at random and sync in any order end with one valid plan that has every text (seed %i)",
  async (seed) => {
    seedIds(seed);
    const editor = new RandomEditor(seededRandom(seed));
    const start = memoryClone();
    await start.person("create_project", { title: "Shop" });
    await start.person("build_hierarchy", { outline: OUTLINE });
    const { remote, machines } = await makeTeam(start.files(), 3);

    for (let turn = 0; turn < TURNS; turn++) {
      for (const [number, machine] of machines.entries()) {
        editor.steps.push(`-- clone ${number}`);
        for (let left = editor.pick([0, 1, 4]); left > 0; left--) await editor.change(editable(machine));
      }
      const machine = editor.pick(machines);
      editor.steps.push(`-- clone ${machines.indexOf(machine)} syncs`);
      await machine.sync();
    }
    for (const machine of [...machines, ...machines.slice(0, -1)]) await machine.sync();

    const story = `SEED=${seed}\n${editor.steps.join("\n")}\n`;
    const [files, ...others] = machines.map(({ vault }) => vault.snapshot());
    expect(others, story).toEqual([files, files]);
    expect(remote.files().sort(), story).toEqual(Object.keys(files));
    // A hand edit leaves the statuses above it as they were, until the next change there.
    expect(faultsIn(indexOfTexts(files), { mayBeStale: true }), story).toEqual([]);
    const words = wordsIn(files);
    expect(editor.words.size).toBeGreaterThan(5);
    expect(
      [...editor.words].filter((word) => !words.has(word)),
      story,
    ).toEqual([]);
  },
);
