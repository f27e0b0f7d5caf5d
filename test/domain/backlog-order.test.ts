import fc from "fast-check";
import { expect, test } from "vitest";
import { backlogOf } from "../../src/domain/backlog";
import { openWorkOf } from "../../src/domain/open-work";
import { mostUrgentWaiters, urgencyScale } from "../../src/domain/urgency";
import { VaultIndex } from "../../src/store/vault-index";
import { runs } from "../support/test-size";
import { note, shop } from "../support/vault";

const NODES = 12;
const ROOTS = 3;
const edit = fc.record({
  at: fc.nat(NODES - 1),
  parent: fc.nat(),
  on: fc.array(fc.nat(NODES - 1), { maxLength: 1 }),
  priority: fc.constantFrom("P1", "P2", "P3"),
  status: fc.constantFrom("todo", "todo", "todo", "done", "draft", "cancelled"),
});

/** The reference order, computed for the whole plan at once and without caches. */
function expectedOrder(live: VaultIndex) {
  const index = new VaultIndex();
  for (const path of live.paths()) index.set(path, live.fileAt(path));
  const [plan] = index.plans;
  const parts = plan.roots.map((root) => openWorkOf(root, urgencyScale(plan)));
  const needed = mostUrgentWaiters(parts.flatMap(({ waiters }) => waiters));
  return parts
    .flatMap(({ ready }) => ready)
    .map((task) => ({ ...task, raised: Math.min(task.urgency, needed.get(task.node)?.urgency ?? Infinity) }))
    .sort((a, b) => a.raised - b.raised || b.depth - a.depth)
    .map(({ node, urgency, raised }) => [node.title, raised < urgency]);
}

test("prerequisites move up alike within a top-level node and across them, after any edits", () => {
  fc.assert(
    fc.property(fc.array(edit, { minLength: 40, maxLength: 60 }), (edits) => {
      const index = new VaultIndex();
      for (const [path, text] of Object.entries(shop())) index.set(path, { text });
      for (const { at, parent, on, priority, status } of edits) {
        const links = {
          parent: at < ROOTS ? undefined : `[[N${parent % at}]]`,
          depends_on: on.map((n) => `[[N${n}]]`),
        };
        index.set(`Shop/N${at}.md`, { text: note({ type: "task", priority, status, ...links }) });
        const { ready, neededBy } = backlogOf(index.plans[0]);
        expect(ready.map((node) => [node.title, neededBy.has(node)])).toEqual(expectedOrder(index));
      }
    }),
    runs(200),
  );
});
