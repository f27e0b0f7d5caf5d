import { expect, test } from "vitest";
import { CART, checkedShop, rule, TESTS, WRONG_TOTAL } from "./checked-shop";

test("a failing test, a forbidden import and a changed read-only file each refuse, until they are fixed", async () => {
  const { repository, vault, agent, statusOf, testRuns } = checkedShop();
  const { call, refusal } = await agent();
  const brief = await call("start_task", { node: "Cart" });
  expect(brief).toContain(`Must pass: \`${TESTS}\``);
  expect(brief).toMatch(/Frozen schema \(r-\w+\) · for schema\/\*\* · checked by read_only/);

  repository.commit("Work", { ...WRONG_TOTAL, "src/tax.js": '// Tax\nconst _ = require("lodash");\n' });
  repository.writeAll({ "schema/v1.sql": "drop table cart;\n" });
  const refused = await refusal("complete_task", CART);
  expect(refused).toMatch(/Breaks No lodash \(r-\w+\): It doubles the bundle.\n- src\/tax.js:2: const _ = require/);
  expect(refused).toMatch(/It is in production.\n- schema\/v1.sql is read-only/);
  expect(refused).toMatch(/`node test.js` exited with status 1[^]*the total is wrong/);
  expect(refused, "an old line is no added line").not.toContain("legacy.js");
  expect(await refusal("update_node", { node: "Cart", status: "done" })).toContain("the total is wrong");
  expect(await refusal("bulk_update_nodes", { nodes: ["Cart"], status: "done" })).toContain("src/tax.js:2");
  expect(await call("check_work")).toMatch(/^The checks fail, for Cart/);
  expect(statusOf("Cart")).toBe("in-progress");

  repository.git("checkout", "schema");
  repository.writeAll({ "src/cart.js": "exports.total = (a, b) => b + a;\n", "src/tax.js": "// Tax\n" });
  expect(await call("check_work")).toMatch(/^The checks pass/);
  const runs = testRuns();
  const commit = repository.commit("Fix");
  expect(await call("complete_task", CART)).toMatch(/^Done: Cart[^]*Passed: `node test.js`, No lodash/);
  expect(testRuns(), "a pass holds while the files are the same").toBe(runs);
  expect(vault.read("Shop/Nodes/Cart.md")).toMatch(
    new RegExp(`Checks: passed at ${commit}\\w*\\n +- passed: \` node test.js \`\\n +- passed: rule No lodash`),
  );
});

test("failing work can go to review, where only the person themselves can accept it", async () => {
  const { repository, vault, run, agent, statusOf } = checkedShop();
  const { call, refusal } = await agent();
  await call("start_task", { node: "Cart" });
  repository.writeAll(WRONG_TOTAL);
  await call("update_node", { node: "Cart", status: "in-review" });
  expect(await refusal("update_node", { node: "Cart", status: "done" })).toContain(
    "has not been through all of its checks",
  );
  expect(await call("complete_task", { ...CART, review: true })).toMatch(/^In review[^]*Its checks fail/);
  expect(vault.read("Shop/Nodes/Cart.md")).toContain("Checks: failed at");
  expect(vault.read("Shop/Nodes/Cart.md"), "output stays out of the notes").not.toContain("the total is wrong");
  expect(await refusal("update_node", { node: "Cart", status: "done" })).toContain("failed its checks");
  run(["call", "update_node", '{"node": "Cart", "status": "done"}']);
  expect(statusOf("Cart")).toBe("done");
});

test("no task turns done by roll-up, or by being created so, without its checks", async () => {
  const { repository, agent, statusOf } = checkedShop();
  const { call, refusal } = await agent();
  const existing = await call("build_hierarchy", { outline: "- [x] Search box {level: task}" });
  expect(existing).toContain("Recorded as done on your word, with no check run: Search box");
  await call("start_task", { node: "Admin" });
  repository.writeAll(WRONG_TOTAL);
  expect(await refusal("build_hierarchy", { outline: "- [x] Admin page" })).toContain("its checks have not run");
  await call("pause_task", { node: "Admin" });
  await call("build_hierarchy", { parent: "Admin", outline: "- [x] Page" });
  expect(await refusal("build_hierarchy", { parent: "Cart", outline: "- [x] Page" })).toContain("without its checks");
  expect(await refusal("move_node", { node: "Search box", parent: "Cart" })).toContain("without its checks");
  expect([statusOf("Admin"), statusOf("Cart")]).toEqual(["todo", "todo"]);
});

test("a parent with a command of its own is offered once its children are done, and has to pass it", async () => {
  const { agent, run, statusOf } = checkedShop();
  const { call, refusal } = await agent();
  await call("update_node", { node: "Web", verify: ["exit 3"] });
  run(["trust", "--yes"]);
  await call("start_task", { node: "Cart" });
  expect(await call("complete_task", CART)).toContain("it has work of its own left: Web");
  expect(await refusal("complete_task", { node: "Web", summary: "All." })).toContain("exited with status 3");
  expect(statusOf("Web")).toBe("todo");
});

test("a requirement's command runs only if one of its files changed, and gives its reason", async () => {
  const notes = { "Shop/Requirements/Styles.md": rule({ files: "'*.css'", verify: "exit 4" }, "One palette.") };
  const { repository, agent } = checkedShop({ notes });
  const { call } = await agent();
  await call("start_task", { node: "Cart" });
  expect(await call("check_work")).toMatch(/^The checks pass/);
  repository.writeAll({ "src/cart.css": "a {}\n" });
  expect(await call("check_work")).toMatch(/`exit 4` exited with status 4. It is required by Styles .*: One palette./);
});

test("a command that is known to fail warns, and is logged", async () => {
  const { repository, vault, agent } = checkedShop({ project: { known_to_fail: TESTS } });
  repository.commit("Red", WRONG_TOTAL);
  const { call } = await agent();
  expect(await call("complete_task", CART)).toMatch(/^Done[^]*Warning: `node test.js` failed/);
  expect(vault.read("Shop/Nodes/Cart.md")).toContain("- known to fail: ` node test.js `");
});

test("a check that can't be read never passes in silence", async () => {
  const notes = { "Shop/Requirements/No eval.md": rule({ forbid: "'eval('" }, "Unsafe.") };
  const { repository, vault, agent, run } = checkedShop({ notes });
  const { call, refusal } = await agent();
  expect(await refusal("update_requirement", { requirement: "No eval", forbid: ["(?<!a)b"] })).toContain(
    "looks behind",
  );
  await call("start_task", { node: "Cart" });
  repository.writeAll({ "src/tax.js": "// Tax\n" });
  expect(await call("complete_task", CART)).toMatch(/^In review[^]*No eval.md:\d+: The pattern "eval\(" is no regular/);
  expect(run(["check"]).status).toBe(1);

  vault.write("Shop/Requirements/No eval.md", rule({ forbid: "[a-z]+ eval: x" }, "Unsafe."));
  expect(await call("check_work", { node: "Cart" })).toMatch(/some checks could not be made[^]*No eval.md/);
  vault.write("Shop/Requirements/No eval.md", rule({ forbid: String.raw`'eval\('` }, "Unsafe."));
  expect(await call("complete_task", CART), "a review for checks ends when they pass").toMatch(/^Done/);
});

test("a refusal is not escaped by starting the task afterwards, or by undoing its start", async () => {
  const { repository, agent } = checkedShop();
  const { call, refusal } = await agent();
  repository.writeAll({ "schema/v1.sql": "", "src/legacy.js": 'if (old)\n  require("lodash");\n' });
  expect(await refusal("complete_task", CART), "an indented line is no new one").not.toContain("legacy.js");
  await call("start_task", { node: "Cart" });
  expect(await refusal("complete_task", CART)).toContain("schema/v1.sql is read-only");
  expect(await refusal("undo_change")).toContain("pause_task");
});

test("a parent stays open when it is paused with changes, or when a part that was started is cancelled", async () => {
  const { repository, agent, statusOf } = checkedShop();
  const { call, refusal } = await agent();
  await call("build_hierarchy", { parent: "Admin", outline: "- Users\n- Roles" });
  for (const node of ["Cart", "Users"]) await call("complete_task", { node, summary: "Made." });
  await call("start_task", { node: "Roles" });
  repository.writeAll(WRONG_TOTAL);
  expect(await call("update_node", { node: "Roles", status: "cancelled" })).toContain("changes left from Roles");
  expect(await refusal("complete_task", { node: "Admin", summary: "All.", checked: ["1"] })).toContain("is wrong");

  await call("build_hierarchy", { outline: "- Shipping" });
  await call("start_task", { node: "Shipping" });
  await call("build_hierarchy", { parent: "Shipping", outline: "- Rates" });
  repository.git("checkout", ".");
  await call("complete_task", { node: "Rates", summary: "Made." });
  repository.commit("Break it", { "schema/v1.sql": "" });
  expect(await refusal("update_node", { node: "Shipping", status: "todo" })).toContain("without its checks");
  expect(await call("pause_task", { node: "Shipping" })).toContain("back in the backlog");
  expect([statusOf("Admin"), statusOf("Shipping")]).toEqual(["todo", "todo"]);
});

test("commands are not run on a checkout that lacks the task's commits", async () => {
  const { repository, agent, testRuns } = checkedShop();
  const { call, refusal } = await agent();
  await call("start_task", { node: "Cart" });
  repository.git("switch", "-c", "cart");
  repository.commit("Work", WRONG_TOTAL);
  repository.git("switch", "-");
  expect(await call("complete_task", CART)).toMatch(/^In review[^]*on the branch cart, and not in this worktree/);
  expect(testRuns()).toBe(0);
  repository.git("switch", "cart");
  expect(await refusal("complete_task", CART)).toContain("the total is wrong");
});

test("a second agent in one checkout is told how to keep its commits apart", async () => {
  const { agent } = checkedShop({ isTrusted: false });
  const { call } = await agent();
  expect(await call("start_task", { node: "Cart", agent: "one" })).not.toContain("Another agent");
  expect(await call("start_task", { node: "Admin", agent: "two" })).toMatch(
    /Another agent .* Put n-\w+ in your commit/,
  );
});

test.each(["merge", "switch"])(
  "a killed agent's branch stays the task's when a person commits on the trunk: %s",
  async (command) => {
    const { repository, agent } = checkedShop();
    const killed = await agent();
    await killed.call("start_task", { node: "Cart" });
    repository.git("switch", "-c", "cart");
    repository.commit("Start of cart", { "src/tax.js": 'require("lodash");\n' });
    await killed.kill();
    repository.git("switch", "main");
    repository.commit("Notes", { "NOTES.md": "Mine\n" });

    const { call, refusal } = await agent();
    expect(await call("start_task")).toContain("Its earlier work is on branch cart");
    repository.git(command, "cart");
    expect(await refusal("complete_task", CART)).toContain("src/tax.js:1");
    repository.commit("Rest", { "src/tax.js": "// Tax\n" });
    const reply = (await call("complete_task", CART)).replace(/\b[0-9a-f]{7} /g, "");
    expect(reply).toMatch(/^Done[^]*\nCommits: Start of cart; Rest\n/);
  },
);
