import { expect, test } from "vitest";
import { connect } from "../support/bridge";
import { makeVault, shop } from "../support/vault";

async function searcher() {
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
