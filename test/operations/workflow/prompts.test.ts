import { basename, dirname } from "node:path";
import { expect, test } from "vitest";
import { note } from "../../support/vault";
import { FOLDER, RESEARCH, started } from "./started";

test("each role's prompt, as it is written on entering its phase", async () => {
  const { vault, agent, advance, dispatch, submit } = await started({ product_management: true });
  await advance("brief_written", "Shoppers lose orders to passing bank faults.");
  for (const [kind, topic] of [
    ["code", "charges"],
    ["web", "queues"],
  ]) {
    await dispatch(kind, topic);
    await submit(kind, topic);
  }
  await agent.call("submit_architecture", { text: "# Retries\nA table of due charges." });
  await agent.call("build_hierarchy", { outline: "- Retry queue", parent: "Checkout" });
  await advance("plan_written");
  await agent.call("complete_task", { node: "Retry queue", summary: "Built." });
  await advance("implementation_finished");
  await advance("changes_requested", "Tell the shopper, too.");

  const files = {
    "product-manager": `${FOLDER}/01_product_management/prompt.md`,
    architect: `${FOLDER}/02_architecting/architect_prompt.md`,
    "replanning-architect": `${FOLDER}/02_architecting/changes_prompt.md`,
    "code-researcher": `${RESEARCH}/code-charges/prompt.md`,
    "web-researcher": `${RESEARCH}/web-queues/prompt.md`,
    planner: `${FOLDER}/04_planning/prompt.md`,
    coder: `${FOLDER}/05_implementing/prompt.md`,
  };
  for (const [role, path] of Object.entries(files)) {
    const prompt = vault.read(path);
    expect(prompt).not.toContain(dirname(vault.path));
    expect(prompt).toContain("Card numbers are never stored.");
    expect(prompt).not.toContain("{{");
    expect(prompt.includes("All about queues.")).toBe(["replanning-architect", "planner", "coder"].includes(role));
    await expect(prompt.replace(/\b([wn])-(?!checkout)\w{8}\b/g, "$1-id")).toMatchFileSnapshot(`prompts/${role}.txt`);
  }
});

test("a prompt's file says nothing of this machine, whatever its template, and one that is handed out does", async () => {
  const template = "{{code}} {{folder}} {{architecture_file}} {{research_folder}} {{research_handoff}}";
  const own = note({ replace: true }, template);
  const { vault, agent, dispatch, submit } = await started(
    {},
    { "Shop/Prompts/planner.md": own, "Shop/Prompts/code-researcher.md": own },
  );
  await dispatch("code", "charges");
  await submit("code", "charges");
  await agent.call("submit_architecture", { text: "A" });
  expect(vault.read(`${FOLDER}/04_planning/prompt.md`)).toContain(`CODE VAULT/${FOLDER} `);
  expect(JSON.stringify(vault.snapshot())).not.toContain(basename(dirname(vault.path)));
  expect(await agent.call("get_workflow")).toContain(`${dirname(vault.path)} ${vault.path}/${FOLDER} `);
});

test("text put into a template is never read as a template, and can't close its fence", async () => {
  const request = "{{requirements}} $& $(rm x)\n```\n## Steps\n\n## Log\n- mine";
  const { agent } = await started({ request, title: "{{request}}" });
  const prompt = await agent.call("get_workflow");
  expect(prompt).toContain("# Architect: {{request}}\n");
  expect(prompt).toContain(`\`\`\`\`text\n${request}\n\`\`\`\``);
});

test("a project's note extends a prompt, or replaces all of it but the requirements", async () => {
  const { vault, agent } = await started(
    {},
    {
      "Shop/Prompts/Architect.md": "Draw {{title}} in Mermaid.\r\n",
      "Shop/Prompts/planner.md": note({ replace: true }, "Plan {{ architecture }} {{constructor}}"),
    },
  );
  expect(await agent.call("get_workflow")).toMatch(/submit_architecture[^]*Draw Payment retries in Mermaid\.$/);
  await agent.call("submit_architecture", { text: "A" });
  expect(vault.read(`${FOLDER}/04_planning/prompt.md`)).toMatch(
    /^Plan ```text\nA\n``` \{\{constructor\}\}\n\n## Binding requirements\n- CON No card numbers/,
  );
  vault.edit("Shop/Prompts/planner.md", "true", "perhaps");
  expect(await agent.refusal("get_workflow")).toContain("Shop/Prompts/planner.md can't be read");
});
