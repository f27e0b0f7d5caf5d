import { expect, test } from "vitest";
import { messageForPerson, Refusal } from "../../src/domain/refusal";
import { deleteNode } from "../../src/operations/hierarchy/delete-node";
import { perform } from "../../src/operations/operation";
import { shop as files } from "../support/vault";
import { finish, openShop } from "./shop";

test("a reply names the statuses, levels, rules, documents and links that changed along the way", async () => {
  const shop = await openShop("- Checkout\n  - Cart\n  - Tax\n    - Rates\n- Search {depends_on: Tax}", files());
  const { agent } = shop;
  await agent("add_requirement", { kind: "FR", title: "Rounding", text: "Half up.", applies_to: "Tax" });
  await agent("create_doc", { node: "Tax", title: "Rate table", text: "20%" });
  expect(await agent("start_task", { node: "Cart" })).toContain("Now in-progress: Checkout");
  await agent("complete_task", { node: "Cart", summary: "Built." });
  expect(await agent("update_node", { node: "Tax", level: "task" })).toContain("Now on the level task: Rates");
  expect((await agent("delete_node", { node: "Tax", subtree: true })).split("\n").filter(Boolean).sort()).toEqual([
    "Also finished: Checkout",
    "Moved Tax and 1 node below it to the trash.",
    "No longer linked to what was deleted: Search",
    "Now attached to nothing, and so in no brief: Rate table",
    "Retired, with nothing left to apply to: Rounding",
  ]);
  expect(await agent("undo_change")).toContain("Now in-progress: Checkout");
});

test.each([
  ["move_node", { parent: "Search" }],
  ["delete_node", {}],
])("%s takes several nodes as one change: all of them, or none", async (tool, input) => {
  const shop = await openShop("- Cart\n- Tax\n- Search\n  - Index");
  const before = shop.storage.snapshot();
  await shop.agent.refusal(tool, { nodes: ["Cart", "Search"], ...input });
  expect(shop.storage.snapshot()).toEqual(before);
  await shop.agent(tool, { nodes: ["Cart", "Tax"], ...input });
  expect((await shop.nodes()).filter(({ parent }) => !parent).map(({ title }) => title)).toEqual(["Search"]);
  await shop.agent("undo_change");
  expect(shop.storage.snapshot()).toEqual(before);
});

test("a refusal is worded for its reader from the same data", async () => {
  const { person } = await openShop("- user_profile. Pass it (n-12345678)\n  - Avatar");
  const node = "user_profile. Pass it (n-12345678)";
  const { data, message } = await perform(deleteNode, { node }, person.session).catch((error) => error);
  const sent = JSON.parse(JSON.stringify(data));
  expect(sent.code).toBe("bad-input");
  expect(message).toMatch(/\(n-12345678\) \(n-\w+\) has 1 node below it. Pass subtree: true/);
  expect(messageForPerson(new Refusal(sent.code, sent.cause, sent))).toBe(`${node} has 1 node below it.`);
});

test("subagents on one connection each have their own scope, notices and undo", async () => {
  const shop = await openShop(
    "- Checkout\n  - Cart\n  - Tax\n- Search {priority: P1}\n  - Index\n  - Page\n  - Filters",
  );
  const { agent, person } = shop;
  await person("add_requirement", { kind: "FR", title: "Rounding", text: "Half up.", applies_to: "Checkout" });
  await agent("get_next_task", { agent: "one", under: "Checkout" });
  await agent("get_next_task", { agent: "two" });
  await agent("start_task", { agent: "one", node: "Cart" });
  await agent("start_task", { agent: "two" });
  await person("update_requirement", { requirement: "Rounding", append: "To the cent." });
  expect(await agent("log_progress", { agent: "two", node: "Index", text: "Begun." })).not.toContain("Notice");
  expect(await agent("log_progress", { node: "Cart", text: "Begun." })).toContain("Notice: Requirements changed");
  expect(await agent("undo_change", { agent: "two" })).toContain("logged on Index");
  expect(await agent("complete_task", { node: "Cart", summary: "Built." })).toMatch(/^(?![^]*Notice)[^]*Next: Tax/);
  await finish(shop, "Page");
});
