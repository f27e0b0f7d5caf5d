import { expect, test } from "vitest";
import { LIMITS } from "../../src/domain/limits";
import { idOf, writeVault } from "../bench/generate";
import { connect } from "../support/bridge";
import { makeVault, shop } from "../support/vault";

const ALWAYS = /## Releases[^]*## In progress[^]*## Blocked[^]*## Backlog[^]*## Standing decisions[^]*## Hierarchy/;

test("at 10,000 nodes and 500 requirements every reply fits, and folds say how to open them", async () => {
  const vault = makeVault();
  const items = writeVault(vault.path, 10_000, { requirements: 500, logEntries: 300 });
  const { call } = await connect(vault);
  await call("block_task", { node: idOf(items[9_002]), reason: "Which carrier?" });
  const context = await call("get_project_context");
  expect(context.length).toBeLessThanOrEqual(LIMITS.contextChars);
  expect(context).toMatch(ALWAYS);
  expect(context).toMatch(/blocked: Which carrier\?[^]*\[\+\d+ folded\][^]*get_project_context\(focus: ID\)/);
  const focused = await call("get_project_context", { focus: idOf(items[5_000]) });
  for (const item of items.slice(5_001, 5_050)) expect(focused).toContain(idOf(item));

  const calls = {
    get_story_map: {},
    get_requirements: {},
    search_project: { query: "parcel" },
    get_node: { node: idOf(items[9_049]) },
    start_task: {},
    get_next_task: {},
  };
  for (const [tool, input] of Object.entries(calls))
    expect((await call(tool, input)).length).toBeLessThanOrEqual(LIMITS.replyChars);
});

test("a small plan appears whole", async () => {
  const vault = makeVault();
  const items = writeVault(vault.path, 150, { requirements: 5 });
  const context = await (await connect(vault)).call("get_project_context");
  const hierarchy = context.split("## Hierarchy")[1];
  for (const item of items) expect(hierarchy).toContain(idOf(item));
  expect(context).not.toContain("folded");
});

test("the context fits however long the texts in it are", async () => {
  const long = (at: number) => `${"Very long name ".repeat(12)}${at}`;
  const kinds = [
    { type: "epic", status: "blocked", blocked_reason: "why ".repeat(900) },
    { type: "epic", status: "in-progress", assignee: "someone".repeat(90) },
    { type: "epic", depends_on: long(0) },
    { type: "epic", parent: "gone ".repeat(200) },
    { type: "requirement" },
    { type: "requirement", status: "proposed" },
    { type: "release" },
    { type: "doc" },
  ];
  const notes = Array.from({ length: 400 }, (_, at) => [
    long(at),
    { ...kinds[at % kinds.length], body: "text ".repeat(900) },
  ]);
  const context = await (await connect(makeVault(shop(Object.fromEntries(notes))))).call("get_project_context");
  expect(context.length).toBeLessThanOrEqual(LIMITS.contextChars);
  expect(context).toMatch(ALWAYS);
});

test("a brief that is too long goes on in pages, which hold every binding requirement", async () => {
  const rules = Array.from({ length: 300 }, (_, at) => [
    `Rule ${at}`,
    { type: "requirement", body: `Wording ${at}. ${"More. ".repeat(40)}` },
  ]);
  const { call } = await connect(makeVault(shop({ Cart: { type: "epic" }, ...Object.fromEntries(rules) })));
  let brief = await call("start_task");
  expect(brief).toMatch(/300 binding requirements[^]*Page 1 of 4\. Read on before you begin: get_node/);
  for (const page of [2, 3, 4]) brief += await call("get_node", { node: "Cart", page });
  expect(brief.match(/Wording \d+\./g)).toHaveLength(300);
});
