import { expect, test } from "vitest";
import { decisionsText } from "../../src/operations/context/decisions-text";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { link, shop } from "../support/vault";

const start = (notes) => sessionOver(new MemoryStorage(shop(notes)));
const numbered = (count: number, entry: (at: number) => [string, object]) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));

test("closed issues are folded in the context, and the map of the code is not", async () => {
  const { call } = start({
    ...numbered(184, (at) => [`Closed issue ${at}`, { type: "task", status: "done" }]),
    Server: { type: "epic" },
    Routes: { parent: link("Server"), status: "done", files: ["server/routes"] },
    Wishlist: { type: "epic" },
  });
  const hierarchy = (await call("get_project_context")).split("## Hierarchy")[1];
  expect(hierarchy.match(/(?<=- )\w+(?= \(n-)/g)).toEqual(["Server", "Routes", "Wishlist"]);
  expect(hierarchy).not.toContain("Closed issue");
  expect(hierarchy).toContain('184 more at this level (185 of all 186 are done): search_project(status: "done")');
});

test("a brief gives one line to the rules for files that its task doesn't have", async () => {
  const { call } = start({
    Dates: { type: "task", files: ["app/utils"] },
    Anywhere: { type: "task" },
    "Thin handlers": { type: "requirement", files: ['"server/**"'], body: "No logic in them." },
    "Named exports": { type: "requirement", files: ['"*.ts"'], body: "Never a default." },
  });
  const brief = await call("get_node", { node: "Dates" });
  expect(brief).toMatch(/^Requirements for other files: Thin handlers \(r-\w+\) for server\/\*\*\./m);
  expect([brief.includes("No logic in them."), brief.includes("Never a default.")]).toEqual([false, true]);
  expect(await call("get_node", { node: "Anywhere" })).toContain("No logic in them.");
});

test.each(["search filter label", "Where are labels implemented?"])(
  "the search for %s has the feature before notes that only mention its words",
  async (query) => {
    const body = `We implemented a search and a filter, and the button has a label. ${"More text. ".repeat(100)}`;
    const { call } = start({
      ...numbered(120, (at) => [`Fix ${at}`, { type: "task", body }]),
      Labels: { type: "epic", body: "Issues can be filtered by label." },
    });
    const reply = await call("search_project", { query });
    expect(reply.split("\n")[1]).toMatch(/^- Labels /);
    expect(reply.length).toBeLessThan(3_000);
  },
);

test("five proposals are accepted in one call, which is one change since yesterday", async () => {
  const rules = numbered(5, (at) => [`Rule ${at}`, { type: "requirement", status: "proposed", body: "So." }]);
  const { call, attempt } = start(rules);
  const requirements = Object.keys(rules);
  expect((await attempt("update_requirement", { requirements, title: "One" })).isError).toBe(true);
  expect((await call("update_requirement", { requirements, status: "active" })).match(/, active,/g)).toHaveLength(5);
  expect(await call("get_changes", { since: "yesterday" })).toMatch(/^- .*updated 5 requirements: status active.*$/);
});

test("decisions come in their own words while those fit, and then by title", () => {
  const first = Array.from({ length: 10 }, (_, at) => ({
    id: `r-${at}`,
    title: "Rule",
    kind: "CON",
    scope: "project",
    text: "Because. ".repeat(30).trim(),
  }));
  const text = decisionsText({ total: 10, first }, 1_200);
  expect(text.split("\n").map((line) => line.endsWith("Because."))).toEqual(first.map((_, at) => at < 3));
});
