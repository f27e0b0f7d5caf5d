import { renameSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { cli } from "../../support/bridge";
import { makeMachine, TestRemote } from "../../support/team";
import { shopRun } from "./shop-run";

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
  expect(remote.text("Shop/Nodes/Cart.md")).toContain("branch: architect/run");
  expect(remote.git("branch", "--format=%(refname:short)")).toBe("architect/plan");

  renameSync(remote.path, `${remote.path}.away`);
  shop.vault.edit("Receipt", "status: draft", "status: todo");
  expect(await shop.run()).toMatch(/Receipt .*: another machine may start it too, as its claim is not pushed/);
  expect(shop.statuses()).toEqual({ Cart: "in-review", Tax: "in-progress", Receipt: "in-review" });
});
