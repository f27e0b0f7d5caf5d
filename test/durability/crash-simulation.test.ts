import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { intercepted, type Step } from "../support/intercepted-storage";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { CHANGES, VAULT } from "./changes";

let seed = 0;
// With the clock and the ids fixed, a change gives the same bytes each time.
vi.mock("../../src/domain/random-byte", () => ({ randomByte: () => (seed = (seed * 48_271) % 2_147_483_647) >> 8 }));
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

type Fault = (step: Step, count: number, storage: MemoryStorage) => void;

/** Calls `fault` before each storage step, counting from 0. */
async function run(files: Record<string, string>, [name, input]: [string, object], fault: Fault = () => undefined) {
  const storage = new MemoryStorage(files);
  const steps: Step[] = [];
  let armed = false;
  const session = sessionOver(
    intercepted(storage, (step) => armed && fault(step, steps.push(step) - 1, storage)),
    storage.watcher(),
  );
  await session.indexSnapshot();
  armed = true;
  const reply = await session.attempt(name, input);
  armed = false;
  return { storage, session, steps, reply };
}

/** A storage's reads never throw, and a crash at one is a crash at the next write. */
function fail({ kind }: Step) {
  if (kind !== "read") throw new Error("ENOSPC: no space left on device");
}
const crashAt =
  (at: number): Fault =>
  (step, count) =>
    count >= at && fail(step);
/** The notes and the claims. */
const stateOf = (storage: MemoryStorage) =>
  Object.fromEntries(Object.entries(storage.everything()).filter(([path]) => !/^\.trash|\/journal\//.test(path)));
const HAND_EDIT = "\nTyped by hand.\n";

describe.each(Object.entries(CHANGES))("%s", (_kind, calls) => {
  async function prepare() {
    seed = 1;
    let start = new MemoryStorage(VAULT);
    for (const call of calls.slice(0, -1)) start = (await run(start.everything(), call)).storage;
    const runWith = (fault?: Fault) => ((seed = 2), run(start.everything(), calls.at(-1)!, fault));
    const { storage, steps, reply } = await runWith();
    const [before, after] = [stateOf(start), stateOf(storage)];
    expect(reply.isError, reply.text).toBe(false);
    expect(after).not.toEqual(before);
    const touched = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    // An append is two steps.
    const committedAt = steps.findIndex(({ kind }) => kind === "append") + 2;
    return { runWith, before, after, steps, committedAt, notes: touched.filter((path) => path.endsWith(".md")) };
  }

  test("is absent after a crash before its commit, and all there after any later one", async () => {
    const { runWith, before, after, steps, committedAt } = await prepare();
    for (const [at, step] of steps.entries()) {
      const { storage } = await runWith(crashAt(at));
      const next = sessionOver(storage);
      await next.indexSnapshot();
      expect(stateOf(storage), `${step.kind} ${step.path}`).toEqual(at < committedAt ? before : after);
      expect(next.store.notices.take({ read: 0 })).toEqual([]);
      expect(await next.store.journal.refresh()).toBeUndefined();
    }
  });

  test("is finished once, also if the repair crashes too", async () => {
    const { runWith, after, steps, committedAt } = await prepare();
    for (let first = committedAt; first < steps.length; first++) {
      const crashed = (await runWith(crashAt(first))).storage.everything();
      for (let second = 0, reached = true; reached; second++) {
        const storage = new MemoryStorage(crashed);
        let count = 0;
        const dying = intercepted(storage, (step) => step.kind !== "read" && count++ >= second && fail(step));
        await sessionOver(dying).indexSnapshot();
        reached = count > second;
        const next = sessionOver(storage);
        await next.indexSnapshot();
        expect(stateOf(storage)).toEqual(after);
        expect((await next.store.journal.since(undefined)).entries).toHaveLength(calls.length);
      }
    }
  });

  test.each([
    ["one step fails", (at: number, count: number) => count === at],
    ["the disk fills up", (at: number, count: number, { kind }: Step) => count >= at && /stage|append/.test(kind)],
    ["the vault turns read-only", (at: number, count: number) => count >= at],
  ])("gets an honest reply when %s", async (_how, fails) => {
    const { runWith, before, after, steps } = await prepare();
    for (const at of steps.keys()) {
      const { storage, session, reply } = await runWith((step, count) => fails(at, count, step) && fail(step));
      const isMade = !reply.isError || reply.text.includes("the next call finishes it");
      if (!isMade) expect(stateOf(storage), reply.text).toEqual(before);
      expect(await session.indexSnapshot()).toEqual(await sessionOver(storage).indexSnapshot());
      expect(stateOf(storage), reply.text).toEqual(isMade ? after : before);
    }
  });

  test("keeps a hand edit made after the crash, and names what it left out", async () => {
    const { runWith, after, steps, committedAt, notes } = await prepare();
    for (let at = committedAt; at <= steps.findLastIndex(({ kind }) => kind !== "read"); at++) {
      for (const path of notes) {
        const { storage } = await runWith(crashAt(at));
        const text = storage.everything()[path];
        if (text === undefined) continue;
        storage.edit(path, text + HAND_EDIT);
        const next = sessionOver(storage);
        await next.indexSnapshot();
        const state = stateOf(storage);
        const differing = Object.keys({ ...state, ...after }).filter((each) => state[each] !== after[each]);
        expect(differing.map((each) => state[each])).toEqual([text + HAND_EDIT]);
        expect(next.store.notices.take({ read: 0 }).join()).toContain(differing[0]);
      }
    }
  });

  test("keeps a hand edit made at any step, and is made once", async () => {
    const { runWith, before, after, steps, notes } = await prepare();
    const shape = (state: Record<string, string>) =>
      JSON.stringify(Object.entries(state).sort())
        .replaceAll(JSON.stringify(HAND_EDIT).slice(1, -1), "")
        .replace(/\b[a-z]-\w{8}\b|\\n/g, "");
    for (const at of steps.keys()) {
      for (const path of notes) {
        let edited = false;
        const { storage, reply } = await runWith((_step, count, disk) => {
          const text = disk.everything()[path];
          if (count !== at || text === undefined) return;
          disk.edit(path, text + HAND_EDIT);
          edited = true;
        });
        expect(Object.values(storage.everything()).some((text) => text.includes(HAND_EDIT))).toBe(edited);
        // Undo is the one change that an edit makes impossible.
        expect(reply.isError && !reply.text.includes("has changed since"), reply.text).toBe(false);
        expect(shape(stateOf(storage))).toBe(shape(reply.isError ? before : after));
      }
    }
  });
});
