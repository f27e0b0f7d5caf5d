import { expect, test } from "vitest";
import { finish, openShop } from "../life-cycle/shop";
import { shop } from "../support/vault";
import { CART, checkedShop, rule, TESTS, WRONG_TOTAL } from "./checked-shop";

const ACCEPT = { node: "Cart", status: "done" };
const laterIn = (refusal: string) => /added or tightened since: (.*)\), so an agent/.exec(refusal)?.[1];

async function cartInReview(files: Record<string, string>, project = {}) {
  const notes = { "Shop/Requirements/Style.md": rule({ files: "src/**", forbid: "console" }, "Quiet.") };
  const made = checkedShop({ project: { review: true, ...project }, notes });
  const { call, refusal } = await made.agent();
  await call("start_task", { node: "Cart" });
  made.repository.writeAll(files);
  await call("complete_task", CART);
  return { ...made, call, refusal, later: async () => laterIn(await refusal("update_node", ACCEPT)) };
}

test("an acceptance is not passed on over a check that came later, until the work has passed that too", async () => {
  const { vault, call, refusal, later, statusOf } = await cartInReview({ "src/a.js": "tax\n", "lib/b.js": "b\n" });
  vault.edit("Style", "src/**", "'**/*.js'");
  expect(await later()).toBe("forbid `console` in Style");
  await call("complete_task", CART);

  vault.edit("Style", "forbid: console", "forbid: [console, tax]");
  expect(await later()).toBe("forbid `tax` in Style");
  expect(await refusal("complete_task", CART)).toContain("Breaks Style");
  vault.edit("Style", "forbid: [console, tax]", "forbid: console\nread_only: true\nverify: node lint.js");
  expect(await later()).toBe("read_only in Style, verify `node lint.js` in Style");

  // None of these asks more of this work.
  vault.edit("Style", "\nread_only: true\nverify: node lint.js", "");
  vault.edit("Style", "'**/*.js'", "lib/**");
  vault.edit("Frozen schema", "read_only: true", "read_only: true\nforbid: drop\nverify: node schema.js");
  await call("update_node", ACCEPT);
  vault.edit("Style", "forbid: console", "forbid: b");
  expect(statusOf("Cart")).toBe("done");
  expect(await call("search_project", { recheck: true })).not.toContain("Cart");
});

test("a failure that is no longer excused counts, and a log without stamps flags nothing", async () => {
  const { vault, call, later } = await cartInReview(WRONG_TOTAL, { known_to_fail: TESTS });
  vault.edit("Shop/Shop.md", /known_to_fail:.*\n/.exec(vault.read("Shop/Shop.md"))![0], "");
  expect(await later()).toBe(`verify \`${TESTS}\` in Shop`);
  vault.edit("Cart", / +- stamps: .*\n/.exec(vault.read("Cart"))![0], "");
  await call("update_node", ACCEPT);
});

test("a new rule counts for files that the log has no room for", async () => {
  const files = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`a/${at}.js`, `${at}\n`]));
  const { vault, later } = await cartInReview({ ...files, "z/last.js": "last\n" });
  vault.edit("Style", "src/**", "z/**");
  expect(await later()).toBe("forbid `console` in Style");
});

test("the plan's first check counts too", async () => {
  const project = await openShop("- Cart", shop({}, { review: true }));
  await finish(project, "Cart");
  expect(await project.agent.refusal("complete_task", CART)).toContain("is in review");
  await project.person("update_node", { node: "Cart", verify: ["npm test"] });
  expect(laterIn(await project.agent.refusal("update_node", ACCEPT))).toBe("verify `npm test` in Cart");
});
