import { expect, test } from "vitest";
import { importedPlanOf, treeOf, warningsOf } from "../imported-plans";

const HEAD = "---\n\nkanban-plugin: board\n\n---\n\n";
const settings = (json) => `\n\n%% kanban:settings\n\`\`\`\n${JSON.stringify(json)}\n\`\`\`\n%%`;
const read = (body, name = "Library.md") => importedPlanOf({ [name]: HEAD + body });

const BOARD = `## Not in scope
- [ ] Mobile app

## Backlog
- [ ] Shelf labels

## Desk
Ask before starting.
- [ ] Receipts
- [x] Cash drawer

## Next (3)
- [ ] Fine calculator

## 🔨 Work in progress
- [ ] Loan form

## Handed over

**Complete**
- [ ] Catalogue

***

## Archive

- [x] 2026-01-27 12:58 Loan table
- [ ] Fax${settings({ "kanban-plugin": "board" })}`;

test("lanes give statuses and the order of work, and other lanes are tags", async () => {
  const plan = await read(BOARD);
  expect(treeOf(plan, true)).toEqual([
    "Fine calculator: todo",
    "Mobile app: cancelled",
    "Receipts: todo",
    "Cash drawer: done",
    "Loan form: in-progress",
    "Catalogue: done",
    "Loan table: done",
    "Fax: cancelled",
    "Shelf labels: todo",
  ]);
  expect(plan.title).toBe("Library");
  expect(plan.nodes[2].tags).toEqual(["desk"]);
  expect(plan.description).toBe("**Desk**\n\nAsk before starting.");
  expect(plan.nodes.filter((node) => node.isArchived).map((node) => node.title)).toEqual(["Loan table", "Fax"]);
  expect(warningsOf(plan)).toContain("Archived unticked, so cancelled | Fax");
});

test("on a board with no lane of open work, topics are parents", async () => {
  const plan = await read("## Desk\n- [ ] Receipts\n## Shelves\n- [ ] Labels\n## Done\n- [ ] Catalogue");
  expect(treeOf(plan)).toEqual(["Desk", "  Receipts", "Shelves", "  Labels", "Catalogue"]);
});

test("a board saved on Windows, or without its properties, is the same", async () => {
  const expected = (await read(BOARD)).nodes;
  for (const text of [`\uFEFF${HEAD}${BOARD}`.replaceAll("\n", "\r\n"), BOARD])
    expect((await importedPlanOf({ "Library.md": text })).nodes).toEqual(expected);
});

test.each([
  ["Em Andamento", "in-progress"],
  ["Concluído", "done"],
  ["已完成", "done"],
  ["✅ Submitted / Closed", "done"],
  ["Done this week", "done"],
  ["Needs manual review", "in-review"],
  ["Wait", "blocked"],
  ["Someday/Maybe", "draft"],
  ["Won't do", "cancelled"],
  ["Backlog — not started", "todo"],
])("a card in the lane %s is %s", async (lane, status) => {
  expect(treeOf(await read(`## ${lane}\n\n- [ ] A`), true)).toEqual([`A: ${status}`]);
});

test("a card's dates, tags, marks and links leave its title, and nothing is lost", async () => {
  const card = "- [ ] [[Ideas/Loans|Loan form]] for #12 #UI @{2026-03-01} @@{10:00} ⏫ 📅 2026-04-01 ^ab12";
  const { nodes } = await read(`## Todo\n\n${card}\n\t\n\t## Steps\n\t- [ ] Fields #forms\n\t\`#code\`\n- [ ] \n`);
  expect(nodes).toMatchObject([{ title: "Loan form for #12", tags: ["ui", "forms"], priority: "P1" }]);
  expect(nodes[0].body).toBe(
    "[[Ideas/Loans|Loan form]] for #12\n\n## Steps\n- [ ] Fields #forms\n`#code`\n\n## Imported fields\n\n" +
      "- Lane: Todo\n- Block id: ab12\n- Time: 10:00\n- Date: 2026-03-01\n- Due: 2026-04-01",
  );
});

test("an older board's line breaks and a board's own date mark are read", async () => {
  const { nodes } = await read(`## Todo\n- [ ] # **Loans** !{1 May}<br>Due dates${settings({ "date-trigger": "!" })}`);
  expect(nodes).toMatchObject([{ title: "Loans", body: expect.stringMatching(/^Due dates[^]*- Date: 1 May$/) }]);
});

test("no-break spaces hide no lane or card", async () => {
  const plan = await read("## Done\n- [ ] Loans #ui".replaceAll(" ", "\u00A0"));
  expect(plan.nodes).toMatchObject([{ title: "Loans", status: "done", tags: ["ui"] }]);
});

test("a card keeps its key when it is moved, dated or archived", async () => {
  const before = await read("## Todo\n- [ ] Loan form");
  const after = await read("## Todo\n- [ ] Fines\n\n***\n\n## Archive\n- [x] 2026-01-27 12:58 Loan form @{2026-01-02}");
  expect(after.nodes[1].key).toBe(before.nodes[0].key);
});

test("a bold label stays in its card's title, a lane's title has no markup, and a queue is to do", async () => {
  const board = (lane: string) => ({
    "Board.md": `---\nkanban-plugin: board\n---\n## ${lane}\n- [ ] **Bug**: Blank page`,
  });
  expect(treeOf(await importedPlanOf(board("**Monday** *[[Journal/Week 2|week 2]]*")))).toEqual([
    "Monday week 2",
    "  Bug: Blank page",
  ]);
  expect(treeOf(await importedPlanOf(board("In Queue")), true)).toEqual(["Bug: Blank page: todo"]);
});
