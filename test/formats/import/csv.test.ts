import { expect, test } from "vitest";
import { warningsOf, importedPlanOf, treeOf } from "../imported-plans";

const read = (text) => importedPlanOf({ "export.csv": text });
const JIRA = `Summary,Issue key,Issue id,Issue Type,Status,Status Category,Resolution,Labels,Labels,Fix Version/s,Parent,Outward issue link (Blocks),Description,Custom field (Story Points)
Checkout,S-1,101,Epic,In Progress,In Progress,,,,1.10,,,,
Cart,S-2,102,Story,Polishing,In Progress,,ui,web,,101,S-3,"Two
lines",3
Coupons,S-3,103,Bug,Closed,Done,Won't Do,,,,101,,,
`;

test("a Jira export gives its tree, statuses, labels, links and other fields", async () => {
  const importedPlan = await read(JIRA);
  expect(treeOf(importedPlan, true)).toEqual(["Checkout: in-progress", "  Cart: in-progress", "  Coupons: cancelled"]);
  expect(importedPlan.nodes[0]).toMatchObject({ level: "epic", release: "1.10" });
  expect(importedPlan.nodes[1].tags).toEqual(["story", "ui", "web"]);
  expect(importedPlan.nodes[1].body).toMatch(/^Two\nlines\n[^]*Story Points\): 3$/);
  expect(importedPlan.nodes[2].dependsOn).toEqual(["S-2"]);
  expect(warningsOf(importedPlan)).toContain('Status "Polishing" was read as in-progress | S-2 Cart');
});

test.each([
  ["a BOM and CRLF", `\uFEFF${JIRA.replaceAll("\n", "\r\n")}`],
  ["semicolons", JIRA.replaceAll(",", ";")],
  ["tabs", JIRA.replaceAll(",", "\t")],
  ["other letter case", JIRA.replace("Summary,Issue key", " SUMMARY ,issue_key")],
  ["empty rows", `${JIRA.replace("\nCart", "\n,,,\n\nCart")}\n,,,,\n`],
  ["a title above the header", `sep=,\nShop issues\n\n${JIRA}`],
])("%s change nothing", async (_name, text) => {
  expect(await read(text)).toEqual(await read(JIRA));
});

test("an unclosed quote is refused, since it would swallow the rows after it", async () => {
  await expect(read('Summary,Issue key\nA,S-1\n"B,S-2\nC,S-3')).rejects.toThrow(/row 3: a quote/);
});

test("a Linear export has a node for each project, and a release for each milestone", async () => {
  const importedPlan =
    await read(`ID,Team,Title,Status,Priority,Project,Labels,Completed,Parent issue,Project Milestone,Blocked by
E-1,Web,'=SUM(A1),Live,Urgent,Launch,"Bug, UI",2026-01-01,,Beta,
E-2,Web,Form,Backlog,No priority,Launch,,,,,"E-1, E-3"
E-3,Web,Field,Triage,Low,Launch,,,E-2
,,,,,,,total`);
  expect(treeOf(importedPlan, true)).toEqual(["Launch", "  =SUM(A1): done", "  Form: todo", "    Field: draft"]);
  expect(importedPlan.nodes[1]).toMatchObject({ priority: "P1", tags: ["bug", "ui"], release: "Beta" });
  expect(importedPlan.nodes[2].dependsOn).toEqual(["E-1", "E-3"]);
  expect(warningsOf(importedPlan)).toContain("Skipped a row with no title | row 5");
});

test.each(["10,101", "10101.0", "1.0101E+04"])(
  "a parent id saved as %s is found, and a total is no issue",
  async (id) => {
    const importedPlan = await read(`Summary;Issue key;Issue id;Parent\nA;S-1;10101;\nB;S-2;10102;${id}\nTotal;;2;`);
    expect(treeOf(importedPlan)).toEqual(["A", "  B"]);
  },
);

test.each(["Summary,Issue key,Outward issue link (Blocker)", "Title,ID,Blocks"])(
  "%s is a dependency",
  async (header) => {
    const importedPlan = await read(`${header}\nA,S-1,S-2\nB,S-2,S-9`);
    expect(importedPlan.nodes.map(({ dependsOn }) => dependsOn)).toEqual([[], ["S-1"]]);
    expect(warningsOf(importedPlan)).toContain("Blocks an issue that is not in the file | S-2 B → S-9");
  },
);

test("stories stay together under an epic that is not in the file", async () => {
  const importedPlan = await read("Summary,Issue key,Parent,Parent summary\nA,S-2,101,Checkout\nB,S-3,101,Checkout");
  expect(treeOf(importedPlan)).toEqual(["Checkout", "  A", "  B"]);
});

test.each([
  ["Waiting for review", "in-review"],
  ["Ready for Release", "in-review"],
  ["Blocked in test", "blocked"],
  ["Ready for development", "todo"],
])("the status %s is %s", async (typed, status) => {
  expect((await read(`Summary,Issue key,Status\nA,S-1,${typed}`)).nodes[0].status).toBe(status);
});

test("Jira's markup becomes markdown, except in code", async () => {
  const text = "h2. Steps\n# Open {{cart}}\n## See [it|https://example.test]\n{code:sh}\n# one\n# two\n{code}\nEnd";
  expect((await read(`Summary,Issue key,Description\nA,S-1,"${text}"`)).nodes[0].body).toBe(
    "## Steps\n1. Open `cart`\n   1. See [it](https://example.test)\n\n```sh\n# one\n# two\n```\n\nEnd",
  );
});
