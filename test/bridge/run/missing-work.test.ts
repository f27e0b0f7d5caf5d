import { beforeEach, expect, test } from "vitest";
import { getNode } from "../../../src/operations/hierarchy/get-node";
import { updateNode } from "../../../src/operations/hierarchy/update-node";
import { previewRun } from "../../../src/operations/run/preview-run";
import { blockTask } from "../../../src/operations/work/block-task";
import { completeTask } from "../../../src/operations/work/complete-task";
import { logProgress } from "../../../src/operations/work/log-progress";
import { startTask } from "../../../src/operations/work/start-task";
import { after, BUILD, COMPLETE, shopRun, signal, USUAL, waitFor } from "./shop-run";

beforeEach(({ skip }) => skip(process.platform === "win32", "Its agents' steps are sh commands."));

type Shop = ReturnType<typeof shopRun>;

const preview = async (shop: Shop) => (await shop.call(previewRun)).text;

/** Outside any run, and without committing. */
async function finishByHand({ call, repo }: Shop, node: string) {
  await call(startTask, { node });
  repo.write(`${node}.txt`, "By hand.\n");
  await call(completeTask, { node, summary: "Built." });
}

function commit({ repo }: Shop, path: string) {
  repo.git("add", path);
  repo.git("commit", "-m", "Some work");
}

test("a run builds on done work only once it is committed and merged, or the person says so", async () => {
  const shop = shopRun({ Base: {}, Top: after("Base"), Notes: {}, Other: after("Notes") });
  await finishByHand(shop, "Base");
  await finishByHand(shop, "Notes");
  const waits = /No task is ready[^]*- Base .*: done, but the run doesn't have its code[^]*- Top .*: waits on Base/;
  expect(await preview(shop)).toMatch(waits);

  shop.repo.git("switch", "-c", "feature");
  commit(shop, "Base.txt");
  shop.repo.git("switch", "main");
  expect(await preview(shop)).toMatch(waits);

  shop.repo.git("merge", "--squash", "feature");
  shop.repo.git("commit", "-m", "Squashed");
  await shop.call(logProgress, { node: "Notes", text: "merged" });
  expect(await preview(shop)).toMatch(/Wave 1:\n- Other .*\n- Top .*\n\nThe plan has no verify command/);
});

test("a run follows what the person does meanwhile, and afterwards to its branch", async () => {
  const shop = shopRun(
    { Cart: {}, Spare: {}, Base: { assignee: "Ann" }, Top: after("Base"), Tax: { status: "draft", ...after("Cart") } },
    { Cart: [[signal("started"), waitFor("edited"), BUILD, COMPLETE, ["complete_task", { summary: "Half." }]], USUAL] },
  );
  const { call, repo, vault } = shop;
  const running = shop.start();
  await expect.poll(() => shop.control.has("started")).toBe(true);
  await finishByHand(shop, "Base");
  running.change(() => commit(shop, "Base.txt"));
  vault.edit("Cart", "## Log", "## Done when\n- [ ] Holds 99 of each\n\n## Log");
  shop.control.write("edited", "");
  // The trunk was merged before Base was in it.
  expect((await running.ended()).output).toMatch(/Cart .*, with 1 box unticked[^]*- Base .*: done, but the run/);
  expect(shop.replies("Cart")).toContain("have changed since you read them");
  expect(shop.attempts("Top")).toBe(0);
  expect(await preview(shop)).toMatch(/on main and the work of earlier runs\.\n\nWave 1:\n- Top /);

  await call(updateNode, { node: "Top", status: "draft" });
  expect((await call(updateNode, { node: "Spare", status: "cancelled" })).text).toContain("Cancelling reverts nothing");
  expect(await shop.run()).toContain("Cancelled, but its code is still in architect/run:\n- Spare ");

  await call(updateNode, { node: "Tax", status: "todo" });
  await call(blockTask, { node: "Tax", reason: "Which rate?" });
  expect((await call(updateNode, { node: "Tax", answer: "20%." })).text).toContain("Only a run takes it up until");

  repo.git("branch", "-D", "architect/run");
  expect(await preview(shop)).toMatch(/- Cart .*: in review, but its code is no longer in architect\/run/);
  const accepted = (await call(updateNode, { node: "Cart", status: "done" })).text;
  expect(accepted).toContain("No branch has its code any more");
  expect(accepted).not.toContain("merge the branch");
  expect((await call(getNode, { node: "Tax" })).text).toContain("NO branch has it any more");
  const output = await shop.run();
  expect(output).toMatch(/- Cart .*: done, but its code is no longer in[^]*- Tax .*: waits on Cart/);
  expect(output).not.toMatch(/git merge|Cancelled/);
});
