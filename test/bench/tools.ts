import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { ourLaunch } from "./products";
import { BRIDGE, printColumns, Samples, scratch } from "./measure";
import { put, writeVault, type Shape } from "./generate";
import { startServer, type Server } from "./server";

const ROUNDS = 7;

const SHAPES: [name: string, size: number, shape?: Shape][] = [
  ["200", 200],
  ["2,000", 2_000],
  ["10,000", 10_000],
  ["5,000 siblings", 5_002, { layout: "wide" }],
  ["Chain of 2,000", 2_002, { layout: "chain" }],
  ["10,000 and 500 requirements", 10_000, { requirements: 500 }],
  ["Logs of 2,000 entries", 2_000, { logEntries: 2_000 }],
  ["200 among 50,000 notes", 200, { otherNotes: 50_000 }],
];

const idIn = (reply: string) => /\(([a-z]-\w{8})\)/.exec(reply)![1];

/** Every tool once, on the work that the plan itself offers. */
async function round(server: Server, samples: Samples, root: string, at: number) {
  const call = async (tool: string, input = {}, row = tool) => {
    const { ms, text } = await server.call(tool, input);
    samples.add(row, ms);
    return text;
  };
  const node = idIn(await call("start_task"));
  await call("get_project_context");
  await call("log_progress", { node, text: "Half of it is there." });
  const brief = await call("get_node", { node });
  const parent = /## Part of\n[^]*?(?=\n\n|$)/
    .exec(brief)?.[0]
    .match(/n-\w{8}/g)
    ?.at(-1);
  await call("pause_task", { node });
  await call("get_next_task");
  await call("block_task", { node, reason: "Which carrier?" });
  await call("search_project", { query: "parcel history" });
  await call("update_node", { node, answer: "Any." });
  await call("search_project", { query: "How are refund limits stored?" }, "search_project, a question");
  await call("remember", { text: `The carrier ${at} answers slowly.`, node });
  await call("get_story_map");
  await call("complete_task", { node, summary: "It is there.", checked: "all" });

  const outline = `- Annex ${at}\n${Array.from({ length: 9 }, (_, part) => `  - Annex ${at} part ${part}\n    Its text.`).join("\n")}`;
  const [annex, part, other, third] = (await call("build_hierarchy", { outline }, "build_hierarchy, 10 nodes")).match(
    /n-\w{8}/g,
  )!;
  await call("validate_project");
  await call("set_dependencies", { node: part, add: [node] });
  await call("bulk_update_nodes", { nodes: [part, other], priority: "P3" });
  await call("move_node", { node: other, before: part });
  await call("move_node", { nodes: [part, other, third], parent: annex }, "move_node, 3 nodes");
  await call("update_node", { node: part, title: `Renamed annex ${at}` }, "update_node, a rename");
  await call("plan_release", { title: `Extra ${at}`, nodes: [annex] });
  await call("get_changes");
  await call("undo_change");

  const title = `Bench rule ${at}`;
  await call("add_requirement", { kind: "NFR", title, text: "Within a second.", applies_to: [parent ?? node] });
  await call("get_requirements", { node });
  await call("update_requirement", { requirement: title, append: "Also on phones." });
  await call("get_requirements", { file: "src/parcel.ts" }, "get_requirements, for a file");
  const doc = idIn(await call("create_doc", { node: annex, title: `Design ${at}`, text: "## Why\nBecause." }));
  await call("get_doc", { doc });
  await call("update_doc", { doc, append: "And more." });
  await call("create_diagram", { node: annex, title: `Flow ${at}`, text: "flowchart LR\n  A --> B" });
  const card = (id: string, x: number) => ({
    id,
    type: "text",
    text: `Hall ${at}${id}`,
    x,
    y: 0,
    width: 90,
    height: 40,
  });
  const canvas = { nodes: [card("a", 0), card("b", 200)], edges: [{ id: "e", fromNode: "a", toNode: "b" }] };
  put(join(root, `plan/Blocks ${at}.canvas`), JSON.stringify(canvas));
  await call("apply_diagram", { diagram: `Blocks ${at}.canvas`, parent: annex });

  const workflow = `Workflow ${at}`;
  const research = { kind: "code", topic: "routes", workflow };
  await call("start_workflow", { title: workflow, request: "Routes for couriers.", node: annex });
  await call("dispatch_research", { ...research, questions: ["Where are routes kept?"] });
  await call("submit_research", { ...research, summary: "In one table.", detail: "The routes table." });
  await call("await_research", { workflow });
  await call("submit_architecture", { text: "One service.", workflow });
  await call("get_workflow", { workflow });
  await call("advance_workflow", { event: "plan_written", workflow });
  await call("delete_node", { node: annex, subtree: true }, "delete_node, 12 nodes");
  await call("list_projects");

  const [porch, step] = (
    await call("build_hierarchy", { outline: `- Porch ${at}\n  - Step ${at}` }, "build_hierarchy, 2 nodes")
  ).match(/n-\w{8}/g)!;
  await server.call("start_task", { node: step });
  await call("complete_task", { node: step, summary: "Laid.", checked: "all" }, "complete_task, a parent's last child");
  // A new requirement flags the finished work, and flags are listed only when there is no task to offer.
  const rule = `Porch rule ${at}`;
  await server.call("add_requirement", { kind: "CON", title: rule, text: "No steps.", applies_to: [porch] });
  const next = await call("get_next_task", { under: porch }, "get_next_task, only flagged work left");
  if (!next.includes(rule)) throw new Error(`get_next_task listed no flagged work: ${next}`);
}

async function measure(root: string) {
  const samples = new Samples();
  const server = await startServer(ourLaunch(root));
  await server.call("get_project_context", {});
  samples.add("Start to first context", performance.now() - server.startedAt);
  for (let at = 0; at < ROUNDS; at++) await round(server, samples, root, at);
  for (let at = 0; at < 3; at++)
    samples.add("create_project", (await server.call("create_project", { title: `Side ${at}` })).ms);
  await server.stop();
  return samples;
}

/** `plans` are real plans, in any format that `import` reads. */
export async function tools(plans: string[]) {
  const columns = new Map<string, Samples>();
  const root = scratch("tools");
  for (const [name, size, shape] of plans.length > 0 ? [] : SHAPES) {
    writeVault(join(root, "plan"), size, shape);
    columns.set(name, await measure(root));
  }
  for (const path of plans) {
    rmSync(join(root, "plan"), { recursive: true, force: true });
    const run = (...args: string[]) => execFileSync(process.execPath, [BRIDGE, ...args, "--vault", join(root, "plan")]);
    run("import", path);
    // A real plan may have too little open work for every round.
    run(
      "call",
      "build_hierarchy",
      JSON.stringify({ outline: Array.from({ length: ROUNDS }, (_, at) => `- Spare ${at}`).join("\n") }),
    );
    columns.set(basename(path), await measure(root));
  }
  printColumns("Every tool through MCP, ms", columns);
}
