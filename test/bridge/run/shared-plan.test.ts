import { renameSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { updateNode } from "../../../src/operations/hierarchy/update-node";
import { cli } from "../../support/bridge";
import { makeMachine, TestRemote } from "../../support/team";
import { after, shopRun } from "./shop-run";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents' steps are sh commands."));

test("after sync --auto, a run shares its claims, leaves another machine's task alone, and says when it can't", async () => {
  const shop = shopRun({ Cart: {}, Tax: {}, Receipt: { status: "draft" } });
  const [remote, other] = [new TestRemote(), makeMachine({}, "elsewhere")];
  const setUp = cli(undefined, ["sync", "--remote", remote.path, "--auto", "--yes"], { cwd: shop.repo.path });
  expect(setUp.status, setUp.stderr).toBe(0);
  await other.share(remote, { auto: true });
  await other.agent.call("start_task", { node: "Tax" });

  await shop.run();
  expect([shop.attempts("Cart"), shop.attempts("Tax")]).toEqual([1, 0]);
  expect(shop.leftovers()).toEqual(["architect/run"]);
  expect(remote.text("Shop/Nodes/Cart.md")).toContain("branch: architect/run");
  expect(remote.git("branch", "--format=%(refname:short)")).toBe("architect/plan");

  renameSync(remote.path, `${remote.path}.away`);
  shop.vault.edit("Receipt", "status: draft", "status: todo");
  expect(await shop.run()).toMatch(/Receipt .*: another machine may start it too, as its claim is not pushed/);
  expect(shop.statuses()).toEqual({ Cart: "in-review", Tax: "in-progress", Receipt: "in-review" });
});

test("a run leaves work that another machine's run has built, unless it is asked for by name", async () => {
  const nodes = { Cart: {}, Tax: {}, Pay: after("Tax") };
  const [theirs, ours] = [shopRun(nodes), shopRun(nodes)];
  await theirs.run("--max-tasks", "2");
  await theirs.call(updateNode, { node: "Cart", answer: "Round it." });
  ours.vault.writeAll(theirs.vault.snapshot());
  // As a run leaves it that is killed just after it has lost the race for the task.
  ours.repo.git("branch", "architect/n-tax");

  const output = await ours.run();
  expect(output).toContain("No task was merged");
  expect(output).toMatch(/Tax .*: in review, but its commits are not in this repository/);
  expect(output).toMatch(/Cart .*: begun, but .* another computer.* run --under n-cart/);
  expect(await ours.run("--under", "n-cart")).toMatch(/Merged 1 task.*\n- Cart/);
});
