import { expect, test } from "vitest";
import { connect } from "../support/bridge";
import { makeVault, shop } from "../support/vault";

async function searcher(more = {}) {
  const { call } = await connect(
    makeVault(
      shop({
        MVP: { type: "release" },
        Checkout: { type: "epic", release: "MVP", body: "Payments are retried on failure." },
        "Retry policy": {
          parent: "Checkout",
          status: "done",
          tags: "[Backend]",
          assignee: "owner",
          body: "Three tries.",
        },
        "Café menu": { type: "epic", body: "C++ (v2) only." },
        ユーザー認証: { parent: "Café menu", body: "Вход по паролю" },
        ...more,
        Idempotence: { type: "requirement", body: "A retry never charges twice." },
      }),
    ),
  );
  return async (input: object) =>
    [...(await call("search_project", input)).matchAll(/^- (.*?) \(\w-/gm)].map(([, title]) => title);
}

test("a title ranks above a mention, in every kind of note and any script", async () => {
  const search = await searcher();
  expect(await search({ query: "retries" })).toEqual(["Retry policy", "Checkout", "Idempotence"]);
  expect(await search({ query: "retry twice" })).toEqual(["Idempotence"]);
  expect(await search({ query: "CAFE" })).toEqual(["Café menu"]);
  expect(await search({ query: '"c++ (v2)"' })).toEqual(["Café menu"]);
  expect([await search({ query: "認証" }), await search({ query: "ВХОД" })]).toEqual([
    ["ユーザー認証"],
    ["ユーザー認証"],
  ]);
  expect(await search({ query: "zebra" })).toEqual([]);
});

test("filters narrow the nodes", async () => {
  const search = await searcher();
  for (const filter of [
    { status: "Done", level: "feature" },
    { tag: "#backend" },
    { assignee: "Owner" },
    { under: "Checkout" },
  ]) {
    expect(await search(filter)).toEqual(["Retry policy"]);
  }
  expect(await search({ release: "none" })).toEqual(["Café menu", "ユーザー認証"]);
  expect(await search({ query: "retry", type: "requirement" })).toEqual(["Idempotence"]);
});

test("a search sees every change since the last, and a phrase never spans two notes", async () => {
  const vault = makeVault(
    shop({
      Checkout: { type: "epic", body: "Ends in red" },
      "Wine list": { parent: "Checkout" },
      Account: { type: "epic" },
    }),
  );
  const { call } = await connect(vault);
  const search = (input) => call("search_project", input);
  expect(await search({ query: '"red wine"' })).toBe("Nothing matches.");
  await call("log_progress", { node: "Wine list", text: "Only red wine." });
  expect(await search({ query: '"red wine"' })).toMatch(/^1 match:\n- Wine list/);
  await call("move_node", { node: "Wine list", parent: "Account" });
  expect(await search({ query: "wine", under: "Checkout" })).toBe("Nothing matches.");
  expect(await search({ query: "wine" })).toMatch(/^1 match:\n.* in Account/);
  expect(await search({ query: "wine", status: "done" })).toBe("Nothing matches.");
});

test("an id finds its note, also the id in another tool, and a word inside a random id finds nothing", async () => {
  const search = await searcher({
    Imported: { type: "task", id: "n-7db3f9q2", source: "backlog/task-569 2026-08-03~2", body: "- id: BACK-0569" },
    Neighbour: { type: "task", source: "backlog/task-56 2026-08-03", body: "- id: BACK-56" },
    Ticket: { type: "task", source: "jira/SHOP-12" },
    Bead: { type: "task", source: "beads/shop-3db" },
  });
  const queries = ["n-7db3f9q2", "7db3f9q2", "back-0569", "SHOP-12", "shop-3db", "db", "7db", "API-12"];
  const found = await Promise.all(queries.map(async (query) => (await search({ query })).join()));
  expect(found).toEqual(["Imported", "Imported", "Imported", "Ticket", "Bead", "", "", ""]);
});
