import { expect, test } from "vitest";
import { shop as files } from "../support/vault";
import { finish, openShop, type Shop } from "./shop";

const PLAN = `- Checkout {release: v1}
  - Cart {level: story}
    - Totals {release: v1}
    - Tax
- Search {release: v2}
  - Filters
    - Price filter`;
const open = () => openShop(PLAN, files());
const releases = async (shop: Shop, ...nodes: string[]) => Promise.all(nodes.map(shop.release));

const WAYS_TO_V2: [string, (shop: Shop) => Promise<string>][] = [
  ["update_node", ({ agent }) => agent("update_node", { node: "Cart", release: "v2" })],
  ["bulk_update_nodes", ({ person }) => person("bulk_update_nodes", { nodes: ["Cart"], release: "v2" })],
  ["plan_release", ({ agent }) => agent("plan_release", { title: "v2", nodes: ["Cart"] })],
  ["a drag", ({ person }) => person("move_card", { node: "Cart", release: "v2" })],
  ["a drag into another lane", ({ person }) => person("move_card", { node: "Cart", release: "v2", parent: "Search" })],
];

test.each(WAYS_TO_V2)("by %s, a story takes along the tasks on its card", async (_way, move) => {
  const shop = await open();
  await move(shop);
  expect(await releases(shop, "Cart", "Totals", "Tax")).toEqual(["v2", "v2", "v2"]);
});

test.each(WAYS_TO_V2)("by %s, only the open work of a shipped story moves", async (_way, move) => {
  const shop = await open();
  await finish(shop, "Totals", "Tax");
  await shop.person("plan_release", { title: "v1", ship: true });
  await shop.agent("build_hierarchy", { parent: "Cart", outline: "- Tax is wrong {tags: bug}" });
  expect(await move(shop)).toContain("Still in the release v1: Totals, Tax");
  await finish(shop, "Tax is wrong");
  expect(await shop.person("plan_release", { title: "v2", ship: true })).toContain("with 1 finished task");
  expect(await shop.person.refusal("update_node", { node: "Tax", release: "none" })).toContain("has shipped in v1");
});

test("work keeps its release when it moves in the tree, and is unplanned when that is deleted", async () => {
  const shop = await open();
  expect(await shop.person("move_node", { node: "Filters", parent: "Checkout" })).toContain(
    "Still in the release v2: Filters",
  );
  expect(await shop.release("Price filter")).toBe("v2");
  expect(await shop.person("delete_node", { node: "v2" })).toMatch(/Now unplanned: (?=.*Filters)(?=.*Search)/);
  expect(await releases(shop, "Price filter", "Cart")).toEqual([undefined, "v1"]);
  await shop.agent("build_hierarchy", { outline: "- Coupons {level: task}" });
  expect(await shop.agent("move_node", { node: "Coupons", parent: "Cart" })).toContain(
    "Now in the release v1: Coupons",
  );
});

test.each([{ title: "Unplanned" }, { title: "v2", rename: " unplanned" }, { title: "v2", rename: "V1" }])(
  "%j is refused",
  async (input) => {
    const shop = await open();
    expect(await shop.person.refusal("plan_release", input)).toMatch(/means no release|already is a release v1/);
  },
);

test.each(["cancelled", "draft"])("a finished task under a %s story is counted alike everywhere", async (status) => {
  const shop = await open();
  await shop.person("build_hierarchy", { parent: "Checkout", outline: "- Receipt" });
  await finish(shop, "Totals", "Receipt");
  await shop.person("update_node", { node: "Cart", status });
  expect(await shop.person("get_story_map")).toContain("v1 · 1/1 done");
  expect(await shop.person("plan_release", { title: "v1", ship: true })).toMatch(
    /with 1 finished task, now in Archive\/.$/,
  );
  expect(shop.text("v1").match(/^- \[\[.*/gm)).toEqual(["- [[Receipt]]: Receipt is built."]);
});
