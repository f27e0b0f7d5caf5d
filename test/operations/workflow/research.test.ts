import { expect, test, vi } from "vitest";
import { connect } from "../../support/bridge";
import { RESEARCH, started } from "./started";

test("a dispatch writes the request and the prompt, and names the subagent", async () => {
  const { vault, agent } = await started();
  const input = { kind: "web", topic: "queues", questions: ["Which?", "Why?"], context: "We run Postgres." };
  const reply = await agent.call("dispatch_research", input);
  expect(reply).toContain("vault-architect:web-researcher");
  expect(reply).toContain(`${vault.path}/${RESEARCH}/web-queues/prompt.md`);
  expect(vault.read(`${RESEARCH}/web-queues/request.md`)).toBe(
    "## Questions\n1. Which?\n2. Why?\n\n## Context\nWe run Postgres.\n",
  );
});

test("a bad topic or no question is refused with the fix, and nothing is written", async () => {
  const { vault, agent } = await started();
  const before = vault.snapshot();
  const refusal = (topic: string, questions = ["Why?"]) =>
    agent.refusal("dispatch_research", { kind: "code", topic, questions });
  expect(await refusal("Retry Logic")).toContain('Try "retry-logic"');
  expect(await refusal("../../x")).toContain('Try "x"');
  expect(await refusal("x".repeat(61))).toContain("at most 60");
  expect(await refusal("retries", [" "])).toContain("at least one question");
  const unasked = { kind: "code", topic: "other", summary: "S", detail: "D" };
  expect(await agent.refusal("submit_research", unasked)).toContain('No research "code-other" was dispatched');
  expect(vault.snapshot()).toEqual(before);
});

test("a wait reports progress, keeps nobody else waiting, and ends when a researcher writes its own files", async () => {
  const { vault, agent, dispatch, submit } = await started();
  await dispatch("code", "charges");
  await dispatch("web", "queues");
  const messages: unknown[] = [];
  const waiting = agent.client.callTool({ name: "await_research", arguments: { timeout_seconds: 600 } }, undefined, {
    onprogress: ({ message }) => messages.push(message),
  });
  await vi.waitFor(() => expect(messages).toEqual(["0 of 2 done. Waiting for code-charges, web-queues"]), 10_000);

  await (await connect(vault)).call("log_progress", { node: "Checkout", text: "another process writes" });
  await submit("code", "charges");
  await vi.waitFor(() => expect(messages.at(-1)).toBe("1 of 2 done. Waiting for web-queues"), 10_000);
  vault.write(`${RESEARCH}/web-queues/summary.md`, "\uFEFFUse a table.\r\n");
  vault.write(`${RESEARCH}/web-queues/detail.md`, "Sources.");
  vault.write(`${RESEARCH}/web-queues/done`, "");

  const reply = JSON.stringify(await waiting);
  expect(reply).toMatch(/All research is done.*All about charges.*Use a table\..*web-queues\/detail\.md/);
  expect(vault.read(`${RESEARCH}/code-charges/done`)).toBe("");
});

test("a timeout names what is outstanding, and a summary without done is no result", async () => {
  const { vault, agent, dispatch } = await started();
  await dispatch("code", "charges");
  vault.write(`${RESEARCH}/code-charges/summary.md`, "Half writ");
  const reply = await agent.call("await_research", { timeout_seconds: 0.2 });
  expect(reply).toContain("Timed out. Outstanding:\n- code-charges: pending");
  expect(reply).not.toContain("Half writ");
});

test("done without a summary is a problem, and holds the architecture back", async () => {
  const { vault, agent, dispatch, submit } = await started();
  await dispatch("code", "charges");
  await agent.call("validate_project");
  vault.write(`${RESEARCH}/code-charges/done`, "");
  expect(await agent.call("await_research")).toContain("code-charges: marked done with no summary");
  expect(await agent.call("validate_project")).toContain("code-charges is marked done, but its summary.md is missing");
  expect(await agent.refusal("submit_architecture", { text: "A" })).toContain("code-charges (done, but no summary)");
  await submit("code", "charges");
  expect(await agent.call("validate_project")).toContain("no problems");
});

test("a task that is sent again loses its done, and one that is cancelled holds nothing back", async () => {
  const { vault, agent, dispatch, submit, advance, phase } = await started();
  await dispatch("code", "charges");
  await submit("code", "charges");
  await dispatch("code", "charges");
  expect(vault.has(`${RESEARCH}/code-charges/done`)).toBe(false);
  expect(vault.has(`.trash/${RESEARCH}/code-charges/summary.md`)).toBe(true);
  expect(await agent.refusal("submit_architecture", { text: "A" })).toContain("outstanding: code-charges");

  const wrongName = { event: "research_cancelled", text: "charges" };
  expect(await agent.refusal("advance_workflow", wrongName)).toContain("Outstanding: code-charges");
  expect(await advance("research_cancelled", "code-charges")).toContain("code-charges: cancelled");
  await expect(submit("code", "charges")).rejects.toThrow("already cancelled");
  expect(await dispatch("code", "charges")).toContain("Dispatched");
  await advance("research_cancelled", "code-charges");
  await agent.call("submit_architecture", { text: "A" });
  expect(phase()).toBe("planning");
  expect(await agent.call("get_workflow")).not.toContain("All about charges");
  await expect(dispatch("web", "late")).rejects.toThrow("phase is planning");
});
