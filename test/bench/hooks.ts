import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { codeFolderOf, put, writeVault, type PlanItem } from "./generate";
import { flushDisk, formatNumber, gitIn, printTable, Samples, scratch } from "./measure";
import { ourLaunch } from "./products";
import { startServer, type Server } from "./server";

const SESSIONS = 6;
const TURNS = 5;
const GOAL_MS = 10;
/** After a prompt, a command or one of our tools. A model takes longer. */
const THINKING_MS = 300;
const SOURCE = Array.from({ length: 200 }, (_, at) => `export const value${at} = ${at};\n`).join("");

const fileOf = (feature: PlanItem) => `${codeFolderOf(feature)}/index.ts`;

/** The hooks of 50 tool calls in five turns. Each turn changes the plan, and reads, edits and tests three files. */
async function session(server: Server, samples: Samples, root: string, features: PlanItem[], number: number) {
  const hook = async (row: string, hook_event_name: string, fields = {}) => {
    const event = { hook_event_name, session_id: `session-${number}`, cwd: root, ...fields };
    const { ms, text } = await server.call("hook", event);
    for (const each of [row, "All hook calls"]) samples.add(each, ms);
    return text;
  };
  const expectIn = (text: string, part: string) => {
    if (!text.includes(part)) throw new Error(`A hook's answer lacks "${part}": ${text}`);
  };
  let [calls, node] = [0, ""];
  const use = (tool_name: string, input = {}) => ({
    tool_name,
    tool_use_id: `call-${++calls}`,
    tool_input: JSON.stringify(input),
  });

  for (let turn = 0; turn < TURNS; turn++) {
    const chosen = [0, 1, 2].map((at) => features[(((number * TURNS + turn) * 3 + at) * 5) % features.length]);
    await hook("A prompt", "UserPromptSubmit", { prompt: `Please look into ${chosen[0].text.slice(0, 200)}` });
    await setTimeout(THINKING_MS);
    const own = use("mcp__architect__start_task");
    const meta = { "claudecode/toolUseId": own.tool_use_id };
    await hook("Before one of our tools", "PreToolUse", own);
    if (turn === 0) node = /n-\w{8}/.exec((await server.call("start_task", {}, meta)).text)![0];
    else await server.call("log_progress", { node, text: "Some of it is there." }, meta);
    await setTimeout(THINKING_MS);

    for (const feature of chosen) {
      const file_path = join(root, fileOf(feature));
      const told = await hook("Before a read", "PreToolUse", use("Read", { file_path }));
      if (calls === 2 && number === 1) expectIn(told, "Rules and lessons");
      const isForbidden = turn === 1 && feature === chosen[0];
      const edit = use("Edit", { file_path, old_string: "value7 ", new_string: isForbidden ? "eval0(" : "seven " });
      const answer = await hook("Before an edit", "PreToolUse", edit);
      if (isForbidden) expectIn(answer, "deny");
      else appendFileSync(file_path, "export {};\n");
      await hook("After an edit", "PostToolUse", edit);
      const command = use("Bash", { command: "npm test" });
      await hook("Before a command", "PreToolUse", command);
      if (isForbidden) appendFileSync(file_path, "eval0(input);\n");
      await hook("After a command", "PostToolUse", command);
      await setTimeout(THINKING_MS);
    }
    const stop = await hook("The end of a turn that ran commands", "Stop", { last_assistant_message: "It is there." });
    if (turn === 1) expectIn(stop, "break a rule");
  }
  await hook("A subagent's start", "SubagentStart", { agent_id: "one" });
  await server.call("complete_task", { node, summary: "It is there.", checked: "all", review: true });
}

export async function hooks(size: number) {
  const root = scratch("hooks");
  const items = writeVault(join(root, "plan"), size, { requirements: 500, withCode: true });
  const features = items.filter(({ level }) => level === "feature");
  for (const feature of features) put(join(root, fileOf(feature)), SOURCE);
  put(join(root, ".gitignore"), "/plan/\n");
  const git = gitIn(root);

  const samples = new Samples();
  const server = await startServer(ourLaunch(root));
  // The first call reads the plan. The other tables time that.
  await server.call("get_project_context", {});
  for (let number = 0; number < SESSIONS; number++) {
    git("add", "--all");
    git("commit", "--quiet", "--message=Work");
    flushDisk();
    await session(server, samples, root, features, number);
  }
  await server.stop();

  const row = ([name, times]: [string, number[]]) => {
    const sorted = times.toSorted((a, b) => a - b);
    const quick = times.filter((ms) => ms <= GOAL_MS).length / times.length;
    const figures = [times.length, samples.median(name), sorted[Math.ceil(sorted.length * 0.95) - 1]];
    return [name, ...figures.map(formatNumber), `${Math.floor(quick * 1_000) / 10}%`];
  };
  printTable(
    `Hooks through MCP, with ${formatNumber(size)} nodes and 500 requirements`,
    ["", "Calls", "Median, ms", "95th percentile, ms", `Within ${GOAL_MS} ms`],
    [...samples.rows].sort(([a], [b]) => Number(a.startsWith("All")) - Number(b.startsWith("All"))).map(row),
  );
}
