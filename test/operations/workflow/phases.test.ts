import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect, nextIn } from "../../support/bridge";
import { note } from "../../support/vault";
import { checkoutVault, FOLDER, RESEARCH, started } from "./started";

const ARCHITECTURE = `${FOLDER}/02_architecting/architecture.md`;

test("the seven tools take at most 3,900 characters of the tool list", async () => {
  const { tools } = await (await connect(checkoutVault())).client.listTools();
  const ours = tools.filter(({ name }) => /workflow|research|architecture/.test(name));
  expect(ours).toHaveLength(7);
  expect(JSON.stringify(ours).length).toBeLessThanOrEqual(3_900);
});

test("an event that is out of turn or premature is refused with the fix, and changes nothing", async () => {
  const { vault, agent, advance } = await started({ product_management: true, node: undefined });
  const refusal = async (tool: string, input: object) => {
    const before = vault.snapshot();
    const text = await agent.refusal(tool, input);
    expect(vault.snapshot()).toEqual(before);
    return text;
  };
  expect(await refusal("submit_architecture", { text: "A" })).toMatch(/product_management.*brief_written/);
  expect(await refusal("advance_workflow", { event: "brief_written" })).toContain("no brief yet");
  vault.write(`${FOLDER}/01_product_management/brief.md`, "Written by hand.");
  await advance("brief_written", "And more.");
  expect(await agent.call("get_workflow")).toContain("Written by hand.\n\nAnd more.");
  expect(await refusal("submit_architecture", { text: " \n" })).toContain("can't be empty");
  expect(await refusal("advance_workflow", { event: "architecture_written" })).toContain("submit_architecture(text)");
  await agent.call("submit_architecture", { text: "A" });
  expect(await refusal("advance_workflow", { event: "plan_written" })).toContain("build_hierarchy");
  await agent.call("advance_workflow", { event: "plan_written", nodes: ["Checkout"] });
  const finished = { event: "implementation_finished", text: "The bank has no sandbox." };
  expect(await refusal("advance_workflow", finished)).toContain("1 task unfinished");
  await agent.call("advance_workflow", { ...finished, early: true });
  expect(vault.read("Payment retries")).toMatch(/The bank has no sandbox\.\s+1 task unfinished: Checkout/);
  expect(await refusal("advance_workflow", { event: "changes_requested" })).toContain("Say what should change");
});

test("its subtree is blocked until implementing, and its briefs carry the architecture and the research", async () => {
  const { agent, advance, dispatch, submit } = await started();
  await dispatch("code", "charges");
  await submit("code", "charges");
  await agent.call("submit_architecture", { text: "A table of due charges." });
  await agent.call("build_hierarchy", { outline: "- Retry queue", parent: "Checkout" });
  expect(nextIn(await agent.call("get_next_task"))).toBeUndefined();
  expect(await agent.call("get_project_context")).toMatch(/Payment retries \(w-\w+\): planning/);
  await advance("plan_written");
  const brief = await agent.call("start_task");
  expect(brief).toMatch(
    /Started: Retry queue[^]*A table of due charges\.[^]*All about charges\.\nDetail: .*detail\.md/,
  );
});

test("an architecture too long for a brief comes with the call that reads it", async () => {
  const { agent } = await started();
  await agent.call("submit_architecture", { text: `## Queue\n${"A long line.\n".repeat(3_000)}The end.` });
  const [, workflow, file] = /get_workflow\(workflow: "(.*?)", file: "(.*?)"\)\. Sections: Queue/.exec(
    await agent.call("get_node", { node: "Checkout" }),
  )!;
  expect(await agent.call("get_workflow", { workflow, file, page: 2 })).toContain("The end.");
  expect(await agent.refusal("get_workflow", { file: "../../Shop.md" })).toContain("must be one of");
});

test("without a node, the top-level nodes built while planning become the workflow's", async () => {
  const { vault, agent, advance } = await started({ node: undefined });
  await agent.call("build_hierarchy", { outline: "- Catalog" });
  await agent.call("submit_architecture", { text: "A" });
  expect(await agent.call("build_hierarchy", { outline: "- Retries\n  - Retry queue" })).toContain(
    "belong to the workflow",
  );
  await agent.call("build_hierarchy", { outline: "- Dunning mail" });
  await agent.call("build_hierarchy", { outline: "- Coupons", parent: "Checkout" });
  await advance("plan_written");
  await agent.call("build_hierarchy", { outline: "- Wish list" });
  expect(vault.properties("Payment retries").node).toEqual(["[[Retries]]", "[[Dunning mail]]"]);
});

test("a workflow that has a node takes no others, and two without one take none", async () => {
  const { vault, agent } = await started();
  await agent.call("submit_architecture", { text: "A" });
  await agent.call("build_hierarchy", { outline: "- Catalog" });
  expect(vault.properties("Payment retries").node).toBe("[[Checkout]]");
  for (const workflow of ["One", "Two"]) {
    await agent.call("start_workflow", { title: workflow, request: "R" });
    await agent.call("submit_architecture", { workflow, text: "A" });
  }
  expect(await agent.call("build_hierarchy", { outline: "- Wish list" })).toContain("Several workflows");
  expect([vault.properties("One").node, vault.properties("Two").node]).toEqual([undefined, undefined]);
  expect(await agent.refusal("get_workflow")).toMatch(/Several workflows are open[^]*One[^]*Payment retries[^]*Two/);
});

test("every earlier architecture and all feedback stay readable", async () => {
  const { vault, agent, advance } = await started();
  await agent.call("complete_task", { node: "Checkout", summary: "Built." });
  for (const round of [1, 2]) {
    await agent.call("submit_architecture", { text: `Design ${round}` });
    await advance("plan_written");
    await advance("implementation_finished");
    await advance("changes_requested", `Wish ${round}`);
  }
  await expect(advance("architecture_written")).rejects.toThrow("no new architecture");
  expect(vault.read(`${FOLDER}/02_architecting/changes_prompt.md`)).toMatch(/Wish 2[^]*Wish 1[^]*Design 2/);
  vault.write(ARCHITECTURE, "Design 3\n");
  await advance("architecture_written");
  const names = ["architecture-1", "feedback-1", "architecture-2", "feedback-2", "architecture"];
  expect(names.map((name) => vault.read(name)).join("")).toBe("Design 1\nWish 1\nDesign 2\nWish 2\nDesign 3\n");
});

test("properties at the top of an architecture or a summary make no node and no project", async () => {
  const { agent, dispatch } = await started();
  await dispatch("code", "charges");
  const summary = note({ type: "task", parent: "Checkout" }, "S");
  await agent.call("submit_research", { kind: "code", topic: "charges", summary, detail: "---\ntype: [\n---" });
  await agent.call("submit_architecture", { text: note({ architect: 1 }, "A") });
  expect(await agent.call("validate_project")).toBe("Shop: 1 node, no problems.");
});

test("a renamed note keeps its folder, and a deleted one takes its files to the trash until undone", async () => {
  const { vault, agent, dispatch, submit } = await started();
  await dispatch("code", "charges");
  await submit("code", "charges");
  vault.write(`${FOLDER}/My thoughts.md`, "Mine.");
  renameSync(join(vault.path, FOLDER, "Payment retries.md"), join(vault.path, FOLDER, "Dunning.md"));
  expect(await agent.call("get_workflow", { workflow: "Dunning" })).toContain("All about charges.");

  const before = vault.snapshot();
  await agent.call("delete_node", { node: "Dunning" });
  expect(vault.paths(`${FOLDER}/`)).toEqual([`${FOLDER}/My thoughts.md`]);
  expect(vault.has(`.trash/${RESEARCH}/code-charges/summary.md`)).toBe(true);
  await agent.call("undo_change");
  expect(vault.snapshot()).toEqual(before);
});

test("a new workflow never inherits the files of one whose note was deleted by hand", async () => {
  const { vault, agent, dispatch } = await started();
  await dispatch("code", "charges");
  const again = { title: "Payment retries", request: "Again." };
  expect(await agent.refusal("start_workflow", again)).toContain("already open");
  rmSync(join(vault.path, FOLDER, "Payment retries.md"));
  await agent.call("start_workflow", again);
  expect(await agent.call("get_workflow")).not.toContain("code-charges");
});

test("a hand-written workflow gets a folder of its own, and an unclear phase is not guessed", async () => {
  const vault = checkoutVault({ "Shop/Workflows/Refunds.md": note({ type: "workflow", phase: "soon" }, "Refund.") });
  const agent = await connect(vault);
  expect(await agent.refusal("submit_architecture", { text: "A" })).toContain("soon");
  vault.edit("Refunds", "soon", "Architecting");
  await agent.call("submit_architecture", { text: "A" });
  expect(vault.read("Shop/Workflows/Refunds/02_architecting/architecture.md")).toBe("A\n");
});
