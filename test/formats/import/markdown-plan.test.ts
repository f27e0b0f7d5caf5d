import { expect, test } from "vitest";
import { remarksOf, sketchOf, treeOf } from "../sketches";

const read = (text) => sketchOf({ "PLAN.md": text });

test("with checkboxes, the boxes are the work and the rest is kept as text", async () => {
  const sketch = await read(`---
owner: web
---
# Shop plan
What we sell.

## Why
- People asked for it, again and again, for as long as anyone can
  remember.

## Checkout
Goals:
- Fast

- [x] **Cart** — holds items
- [ ] A payment form that takes every card that the bank has told us about
  so far.
  More text.
  - with a note
  - [ ] Card field

### Risks
Fraud.

## Phase 3
Later.

## Backlog
- Gift cards
`);
  expect(sketch).toMatchObject({
    title: "Shop plan",
    docs: [{ title: "Why", body: expect.stringMatching(/^- People .* can\n {2}remember.$/) }],
  });
  expect(sketch.description).toMatch(/owner: web[^]*What we sell/);
  expect(treeOf(sketch, true)).toEqual([
    "Checkout",
    "  Cart: done",
    "  A payment form that takes every card that the bank has told us about so far.: todo",
    "    Card field: todo",
    "Phase 3",
    "Backlog: todo",
    "  Gift cards",
  ]);
  expect(sketch.nodes[0].body).toBe("Goals:\n- Fast\n\n### Risks\nFraud.");
  expect(sketch.nodes[2].body).toBe("More text.\n- with a note");
  expect(remarksOf(sketch)).toContain("A section with no work in it became a document | line 7: Why");
});

test("without checkboxes, headings and bullets are the work, and their marks give the status", async () => {
  const sketch = await read(
    "## Done\n- A\n## Search (in progress)\n- B ✅\n- ~~C~~\n## Maps\n**Status:** Blocked\n## Notes\n- D",
  );
  expect(treeOf(sketch, true)).toEqual([
    "Done: done",
    "  A: done",
    "Search (in progress): in-progress",
    "  B ✅: done",
    "  ~~C~~: cancelled",
    "Maps: blocked",
  ]);
  expect(sketch.docs).toMatchObject([{ title: "Notes", body: "- D" }]);
});

test("an item keeps its key when others are added or it is ticked", async () => {
  const [before, after] = [await read("## A\n- [ ] B"), await read("## New\n- [ ] B\n## A\n- [ ] C\n- [x] B")];
  expect(after.nodes[4].key).toBe(before.nodes[1].key);
  expect(after.nodes[1].key).not.toBe(before.nodes[1].key);
});

test("a plain bullet is work in a list of checkboxes, and text where it describes the item above", async () => {
  const sketch = await read(
    "## ✅ Checklist\n[x] A\n- B\n-[ ] C\n## Task 2\n- **Status**: Done\n- **Priority:** High\n## Completed work\n- D",
  );
  expect(treeOf(sketch, true)).toEqual([
    "✅ Checklist",
    "  A: done",
    "  B",
    "  C: todo",
    "Task 2: done",
    "Completed work: done",
    "  D: done",
  ]);
  expect(sketch.nodes[4]).toMatchObject({ priority: "P1", body: "- **Status**: Done\n- **Priority:** High" });
});
