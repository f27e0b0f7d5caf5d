import { afterEach, expect, test, vi } from "vitest";
import { readLog } from "../../../src/notes/log";
import { indexOfTexts, memoryClone, mergeVaults, type MemoryClone, type Texts } from "../../support/memory-clone";
import { faultsIn, OUTLINE, RandomEditor, seededRandom, seedIds, wordsIn } from "../../support/random-edits";
import { runs } from "../../support/test-size";

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const { seed: firstSeed, numRuns } = runs(20);
const ROUNDS = 5;

/** The log entries that have a word of their own, which is therefore in no other entry. */
function loggedWords(files: Texts): string[] {
  return Object.values(files).flatMap((text) =>
    readLog(text).flatMap((entry) => (entry.time && /^(?:\w+: )?(word\d+x)/.exec(entry.text)?.[1]) || []),
  );
}

async function mergeAtRandom(seed: number): Promise<void> {
  seedIds(seed);
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2027, 0, 4, 12) });
  const editor = new RandomEditor(seededRandom(seed));
  const change = async (clone: MemoryClone, times: number) => {
    for (let step = 0; step < times; step++) {
      vi.setSystemTime(Date.now() + editor.pick([0, 60_000, -60_000]));
      await editor.change(clone);
    }
    // A hand edit leaves the statuses above it as they were.
    await clone.person("validate_project", { fix: true });
  };
  const local = memoryClone();
  await local.person("create_project", { title: "Shop" });
  await local.person("build_hierarchy", { outline: OUTLINE });
  await change(local, 8);
  const remote = memoryClone(local.files(), editor.pick(["claude", "codex"]));

  for (let round = 0; round < ROUNDS; round++) {
    const base = local.files();
    for (const [name, clone] of Object.entries({ local, remote })) {
      editor.steps.push(`-- ${name}`);
      await change(clone, editor.pick([1, 3, 8]));
    }
    const [ours, theirs] = [local.files(), remote.files()];
    const story = `SEED=${seed}, round ${round}\n${editor.steps.splice(0).join("\n")}\n`;
    const merged = await local.store.read((index) => {
      const state = () => [
        index.plans.map((plan) => plan.nodes.map(({ note, parent }) => [note.text, parent?.path])),
        [...index.paths()].sort(),
        faultsIn(index),
      ];
      const before = state();
      const result = mergeVaults(base, ours, theirs, index);
      expect(state(), `The index is as it was. ${story}`).toEqual(before);
      return result;
    });
    const words = wordsIn(merged.files);
    expect(
      [...editor.words].filter((word) => !words.has(word)),
      `No text is lost. ${story}`,
    ).toEqual([]);
    const logged = loggedWords(merged.files);
    expect(logged, `No log entry is doubled. ${story}`).toEqual([...new Set(logged)]);
    const wereValid = [ours, theirs].every((files) => faultsIn(indexOfTexts(files)).length === 0);
    if (wereValid) expect(faultsIn(indexOfTexts(merged.files)), `The plan is valid. ${story}`).toEqual([]);
    const names = Object.keys(merged.files).map((path) => path.toLowerCase());
    expect(names, `No two paths differ only in case. ${story}`).toEqual([...new Set(names)]);

    const swapped = mergeVaults(base, theirs, ours);
    const hasTwoStarts = merged.lostStarts.length > 0 && swapped.lostStarts.length > 0;
    if (!hasTwoStarts) expect(swapped.files, `It doesn't matter who merges. ${story}`).toEqual(merged.files);
    if (wereValid)
      expect(mergeVaults(base, ours, base).files, `One side's changes stay as they are. ${story}`).toEqual(ours);
    local.become(merged.files);
    remote.become(merged.files);
  }
}

test("random changes on two sides merge into one valid plan with every text", { timeout: 900_000 }, async () => {
  for (let seed = firstSeed; seed < firstSeed + numRuns; seed++) await mergeAtRandom(seed);
});
