import { dirname } from "node:path";
import { expect, test } from "vitest";
import { BRIDGE, connect } from "../support/bridge";
import { TestRepository } from "../support/repository";
import { exampleVault } from "../support/vault";

/** Each call and its reply on the example vault, without what differs from run to run. */
async function transcriptOf(calls: [tool: string, input?: object][]) {
  const vault = exampleVault();
  new TestRepository(dirname(vault.path)).git("init", "-b", "main");
  const typed = Object.values(vault.snapshot()).join("\n");
  const { attempt } = await connect(vault);
  let transcript = "";
  for (const [tool, input = {}] of calls) {
    const { text, isError } = await attempt(tool, input);
    transcript += `>>> ${tool} ${JSON.stringify(input)}${isError ? " is refused" : ""}\n${text}\n\n`;
  }
  return transcript
    .replaceAll(vault.path, "VAULT")
    .replaceAll(BRIDGE, "BRIDGE")
    .replace(/(['"])(VAULT|BRIDGE)\1/g, "$2")
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, (time) => (typed.includes(time) ? time : "NOW"))
    .replace(/\b([cn])-\w{8}\b/g, (id, prefix) => (typed.includes(id) ? id : `${prefix}-NEW`))
    .replace(/\n$/, "");
}

test("the context", async () => {
  const transcript = await transcriptOf([["get_project_context"], ["get_project_context", { focus: "Front desk" }]]);
  await expect(transcript).toMatchFileSnapshot("replies/context.txt");
});

test("a brief", async () => {
  const transcript = await transcriptOf([
    ["get_node", { node: "Date range picker" }],
    ["get_node", { node: "Offline queue" }],
  ]);
  await expect(transcript).toMatchFileSnapshot("replies/brief.txt");
});

test("the working loop", async () => {
  const transcript = await transcriptOf([
    ["get_next_task"],
    ["start_task", { under: "Search" }],
    ["log_progress", { node: "Search ignores accents", text: "The index has no folding tokenizer." }],
    ["complete_task", { node: "Search ignores accents", summary: "The index folds accents.", checked: ["all"] }],
    ["start_task", { node: "Label scanner" }],
    ["start_task", { node: "Availability filter" }],
    ["block_task", { node: "Availability filter", reason: "Does a tool under repair count as out?" }],
    ["get_next_task", { under: "Search" }],
    ["update_node", { node: "Availability filter", answer: "Yes." }],
    ["get_next_task"],
    ["build_hierarchy", { outline: "- Add sorting\n- Saved searches", parent: "Search" }],
    ["build_hierarchy", { outline: "- Result order\n- Saved searches", parent: "Search" }],
    ["complete_task", { node: "Photo upload", summary: "Photos are resized on upload." }],
    ["get_changes", { limit: 3 }],
  ]);
  await expect(transcript).toMatchFileSnapshot("replies/working-loop.txt");
});
