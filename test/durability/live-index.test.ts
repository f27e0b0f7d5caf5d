import * as fs from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { DiskWatcher } from "../../src/disk/disk-watcher";
import type { Storage, Watcher } from "../../src/store/storage";
import { runs } from "../support/test-size";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { makeVault, note } from "../support/vault";
import { VAULT } from "./changes";

const name = fc.constantFrom("Cart", "cart", "Checkout", "Totals", "Payment", "Search", "MVP", "Shop", "New", "n-1");
const folder = fc.constantFrom("Shop/Nodes", "Shop/Nodes", "Shop", "Shop/Inner", "Shop/Releases", "Daily");
const path = fc.tuple(folder, name).map(([first, second]) => `${first}/${second}.md`);
const target = fc.oneof(name, name, path).map((each) => `"[[${each}]]"`);
const status = fc.constantFrom("todo", "done", "blocked", "cancelled", "in-progress");
const text = fc
  .record(
    {
      type: fc.constantFrom("epic", "story", "task", "task", "release", "requirement", "doc", "book"),
      id: fc.constantFrom("n-1", "N-1", "n-2", "n-3"),
      parent: target,
      depends_on: fc.array(target, { maxLength: 2 }),
      applies_to: target,
      release: target,
      status,
      order: fc.nat(3),
      odd: fc.constantFrom("a", "a", "a", "@broken", "a\narchitect: 1", "a\narchitect: 1\nscheme: simple"),
    },
    { requiredKeys: [] },
  )
  .map((properties) => note(properties));

const call = (tool: string, input: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record({ tool: fc.constant(tool), input: fc.record({ ...input, pid: fc.constant("Shop") }) });
const anyCall = fc.oneof(
  call("add_node", { title: name, parent: name }),
  call("update_node", { node: name, title: name }),
  call("update_node", { node: name, status }),
  call("move_node", { node: name, parent: name }),
  call("delete_node", { node: name, subtree: fc.boolean() }),
  call("set_dependencies", { node: name, add: fc.tuple(name) }),
  call("start_task", {}),
  call("complete_task", { node: name, summary: fc.constant("Done.") }),
  call("plan_release", { title: name, ship: fc.boolean() }),
  call("validate_project", { fix: fc.constant(true) }),
  call("undo_change", {}),
);
const handEdit = fc.oneof(
  fc.record({ path, text }),
  fc.record({ path, text }),
  fc.record({ path }),
  fc.record({ path, to: path }),
  fc.record({ path: folder, to: folder }),
);
const steps = fc.array(fc.oneof(anyCall, fc.array(handEdit, { minLength: 1, maxLength: 3 })), {
  maxLength: 25,
  size: "max",
});

interface Place {
  storage: Storage;
  watcher: Watcher & { close?(): void };
  byHand(edit: { path: string; text?: string; to?: string }): unknown;
  snapshot(): Record<string, string>;
}

function inMemory(foldsNames: boolean): Place {
  const storage = new MemoryStorage(VAULT, foldsNames);
  return {
    storage,
    watcher: storage.watcher(),
    snapshot: () => storage.snapshot(),
    byHand: async ({ path, text, to }) =>
      to === undefined ? storage.edit(path, text) : (await storage.read(path)) && storage.move(path, to),
  };
}

function onDisk(): Place {
  const vault = makeVault(VAULT);
  return {
    storage: new DiskStorage(vault.path),
    watcher: new DiskWatcher(vault.path),
    snapshot: () => vault.snapshot(),
    byHand({ path, text, to }) {
      if (text !== undefined) return vault.write(path, text);
      if (to === undefined) return fs.rmSync(join(vault.path, path), { force: true });
      if (!vault.has(path) || vault.has(to) || to.startsWith(path)) return;
      fs.mkdirSync(dirname(join(vault.path, to)), { recursive: true });
      fs.renameSync(join(vault.path, path), join(vault.path, to));
    },
  };
}

test.each([
  ["in memory", () => inMemory(false), 80],
  ["where names ignore case", () => inMemory(true), 80],
  ["on a watched disk", onDisk, 20],
])("whatever is done to a vault %s, the live index equals a fresh read", async (_where, open, quick) => {
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const { storage, watcher, byHand, snapshot } = open();
      const live = sessionOver(storage, watcher);
      try {
        for (const step of all) {
          if (Array.isArray(step)) for (const edit of step) await byHand(edit);
          else {
            const before = snapshot();
            const reply = await live.attempt(step.tool, step.input);
            expect(reply.text).not.toMatch(/ failed: |kept changing/);
            if (reply.isError) expect(snapshot()).toEqual(before);
          }
          expect(await live.indexSnapshot()).toEqual(await sessionOver(storage).indexSnapshot());
        }
      } finally {
        watcher.close?.();
      }
    }),
    runs(quick),
  );
});
