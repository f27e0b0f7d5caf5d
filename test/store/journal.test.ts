import { expect, test, vi } from "vitest";
import { JOURNAL_ENTRIES } from "../../src/store/journal";
import { spliceOf } from "../../src/store/journal-entry";
import { MAX_SEGMENT_ENTRIES } from "../../src/store/journal-segment";
import { VAULT } from "../durability/changes";
import { intercepted } from "../support/intercepted-storage";
import { MACHINE, sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";

const JOURNAL = `${MACHINE.folder}/journal`;
const LARGE = ["create_doc", { node: "Cart", title: "Large", text: "word ".repeat(150_000) }] as const;
const logging = (at: number) => ["log_progress", { node: "Totals", text: `Step ${at}.` }] as const;

const FAILURES = [
  ["torn", "append", 2],
  ["taken back", "publish", 1],
] as const;

function failingAt(storage: MemoryStorage, failing: string, nth: number, message: string) {
  let count = 0;
  return intercepted(storage, ({ kind }) => {
    if (kind === failing && ++count === nth) throw new Error(message);
  });
}

const textOf = (storage: MemoryStorage) =>
  Object.entries(storage.everything())
    .flatMap(([path, text]) => (path.startsWith(JOURNAL) ? text : []))
    .join("");

/** The steps that a new process finds logged, newest first. */
async function stepsIn(storage: MemoryStorage) {
  const { journal } = sessionOver(storage).store;
  await journal.refresh();
  const steps: number[] = [];
  for await (const { edits } of journal.entries()) steps.push(Number(/Step (\d+)/.exec(edits![0].inserted)![1]));
  return steps;
}

test("two writers' latest changes are kept in order, and older ones dropped", async () => {
  const storage = new MemoryStorage(VAULT);
  const writers = [sessionOver(storage, storage.watcher()), sessionOver(storage, storage.watcher())];
  for (let at = 1; at <= JOURNAL_ENTRIES + 3 * MAX_SEGMENT_ENTRIES; at++) {
    await writers[at % 2].call(...logging(at));
    const kept = textOf(storage).split("\n").length - 1;
    expect(kept).toBeGreaterThanOrEqual(Math.min(at, JOURNAL_ENTRIES));
    expect(kept).toBeLessThan(JOURNAL_ENTRIES + MAX_SEGMENT_ENTRIES);
  }
  const steps = await stepsIn(storage);
  expect(steps).toEqual(steps.map((_, at) => JOURNAL_ENTRIES + 3 * MAX_SEGMENT_ENTRIES - at));
});

test.each(FAILURES)("a change that was %s is no entry, and hides none", async (_how, failing, nth) => {
  const storage = new MemoryStorage(VAULT);
  const faulty = failingAt(storage, failing, nth, "EIO");
  await sessionOver(storage).call(...logging(1));
  expect((await sessionOver(faulty).attempt(...logging(2))).text).toMatch(/nothing was changed/);
  await sessionOver(storage).call(...logging(3));
  expect(await stepsIn(storage)).toEqual([3, 1]);
  expect(storage.snapshot()["Shop/Nodes/Totals.md"]).not.toContain("Step 2");
});

test.each(FAILURES)(
  "a large change that was %s gives its room back, and readers can tell",
  async (_how, failing, nth) => {
    const storage = new MemoryStorage(VAULT);
    const faulty = failingAt(storage, failing, nth, "ENOSPC");
    const reader = sessionOver(storage);
    await reader.call(...logging(1));
    const { journal } = reader.store;
    const { position } = journal;
    expect((await sessionOver(faulty).attempt(...LARGE)).text).toMatch(/nothing was changed/);
    expect(textOf(storage).length).toBeLessThan(1_000);
    await journal.refresh();
    expect(await journal.since(position)).toEqual({ entries: [], isComplete: false });
    await reader.call(...logging(2));
    expect(await stepsIn(storage)).toEqual([2, 1]);
  },
);

test("what a crash left of a large change goes with the next change", async () => {
  const storage = new MemoryStorage(VAULT);
  await sessionOver(storage).call(...logging(1));
  let appends = 0;
  const dying = intercepted(storage, ({ kind }) => {
    if (kind === "append") appends++;
    if (appends >= 2 && kind !== "read") throw new Error("EIO");
  });
  await sessionOver(dying).attempt(...LARGE);
  expect(textOf(storage).length).toBeGreaterThan(300_000);
  await sessionOver(storage).call(...logging(2));
  expect(textOf(storage).length).toBeLessThan(2_000);
  expect(await stepsIn(storage)).toEqual([2, 1]);
});

test("a journal that could not be read once is read again, so undo takes back the latest change", async () => {
  const storage = new MemoryStorage(VAULT);
  await sessionOver(storage).call(...logging(1));
  const session = sessionOver(storage);
  vi.spyOn(storage, "read").mockResolvedValueOnce({ text: "", unreadable: "can't be read (EBUSY)" });
  await session.store.journal.refresh();
  await session.call("undo_change");
  expect(storage.snapshot()["Shop/Nodes/Totals.md"]).not.toContain("Step 1");
});

test("no text of a very large change is kept, and undo says so", async () => {
  const storage = new MemoryStorage(VAULT);
  const { call, attempt } = sessionOver(storage);
  await call(...logging(1));
  await call(...LARGE);
  expect(textOf(storage)).toMatch(/^.{0,1000}Step 1.*\n.{0,1000}\n$/);
  expect((await attempt("undo_change")).text).toMatch(/too large to keep/);
});

test("a very large change is finished after a crash", async () => {
  const storage = new MemoryStorage(VAULT);
  let isDead = false;
  const dying = intercepted(storage, ({ kind }) => {
    if ((isDead ||= kind === "publish") && kind !== "read") throw new Error("EIO");
  });
  await sessionOver(dying).attempt(...LARGE);
  await sessionOver(storage).indexSnapshot();
  expect(storage.snapshot()["Shop/Docs/Large.md"].length).toBeGreaterThan(700_000);
  expect(textOf(storage)).toMatch(/^.{1,1000}\n$/);
});

test.each([
  ["../outside.md", false],
  [".git/config", false],
  [".obsidian/app.json", false],
  ["Shop/../.git/config", false],
  ["Shop/Inside.md", true],
])("whether the journal of a copied vault can write %s: %s", async (path, isWritten) => {
  const edits = [spliceOf({ to: { path, text: "text" } })];
  const entry = { id: "c-1", time: new Date().toISOString(), who: "", project: "", summary: "", notes: [], edits };
  const storage = new MemoryStorage({ ...VAULT, [`${JOURNAL}/0000000001-a.jsonl`]: JSON.stringify(entry) });
  await sessionOver(storage).indexSnapshot();
  expect(path in storage.everything()).toBe(isWritten);
});
