import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import { BRIDGE } from "./measure";
import { idOf, makePlan, put, writeVault, type PlanItem } from "./generate";
import type { Call, Launch } from "./server";

const PEER_PACKAGES = ["backlog.md@1.52.0", "task-master-ai@0.43.1"];
const PEERS = process.env.PEERS_DIR ?? join(tmpdir(), "vault-architect-peers");

/** Installs the peers outside the project, without running their install scripts. */
export function installPeers() {
  if (existsSync(join(PEERS, "node_modules/.package-lock.json"))) return;
  put(join(PEERS, "package.json"), "{}");
  execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", ...PEER_PACKAGES], {
    cwd: PEERS,
    stdio: ["ignore", 2, 2],
  });
}

/** One tool, with the same plan written in its own format, and its nearest call for each row. */
export interface Product {
  launch: Launch;
  context: Call;
  next: Call;
  read(item: PlanItem): Call;
  setStatus(item: PlanItem): Call;
  create(title: string, text: string): Call;
  search?(word: string): Call;
}

export const ourLaunch = (root: string): Launch => ({
  command: process.execPath,
  args: [BRIDGE, "mcp", "--vault", join(root, "plan")],
  cwd: root,
});

export function ours(root: string, size: number): Product {
  writeVault(join(root, "plan"), size);
  return {
    launch: ourLaunch(root),
    context: ["get_project_context", {}],
    next: ["get_next_task", {}],
    read: (item) => ["get_node", { node: idOf(item) }],
    setStatus: (item) => ["update_node", { node: idOf(item), status: "in-progress" }],
    create: (title, text) => ["build_hierarchy", { outline: `- ${title}\n  ${text}` }],
    search: (query) => ["search_project", { query }],
  };
}

const PRIORITY_NAMES = ["high", "medium", "low"];
const dotted = (item: PlanItem): string => (item.parent ? `${dotted(item.parent)}.` : "") + item.place;

export function writeBacklogFolder(root: string, items: PlanItem[]) {
  const id = (item: PlanItem) => `TASK-${dotted(item)}`;
  const config = {
    project_name: "Depot",
    statuses: ["To Do", "In Progress", "Done"],
    default_status: "To Do",
    task_prefix: "task",
  };
  // Its fastest configuration: no git at all.
  const quick = { filesystem_only: true, remote_operations: false, check_active_branches: false, auto_commit: false };
  // Lists have an item on each line, as Backlog.md writes them.
  const yaml = (values: object) => stringify(values, { defaultStringType: "QUOTE_SINGLE", defaultKeyType: "PLAIN" });
  rmSync(join(root, "backlog"), { recursive: true, force: true });
  put(join(root, "backlog/config.yml"), yaml({ ...config, ...quick }));
  for (const item of items) {
    const properties = yaml({
      id: id(item),
      title: item.title,
      status: item.done ? "Done" : "To Do",
      created_date: "2027-01-04 10:00",
      parent_task_id: item.parent && id(item.parent),
      dependencies: item.dependsOn ? [id(item.dependsOn)] : [],
      priority: PRIORITY_NAMES[item.priority],
      ordinal: item.number + 1,
    });
    const description = `<!-- SECTION:DESCRIPTION:BEGIN -->\n${item.text}\n<!-- SECTION:DESCRIPTION:END -->`;
    const name = `${id(item).toLowerCase()} - ${item.title.replaceAll(" ", "-")}.md`;
    put(join(root, "backlog/tasks", name), `---\n${properties}---\n\n## Description\n\n${description}\n`);
  }
  return id;
}

export function backlogMd(root: string, size: number): Product {
  const id = writeBacklogFolder(root, makePlan(size));
  return {
    // Its native binary, which spares it the Node launcher of its npm package.
    launch: {
      command: join(PEERS, `node_modules/backlog.md-${process.platform}-${process.arch}/backlog`),
      args: ["mcp", "start"],
      cwd: root,
    },
    context: ["task_list", {}],
    next: ["task_list", { ready: true, status: "To Do", limit: 1 }],
    read: (item) => ["task_view", { id: id(item) }],
    setStatus: (item) => ["task_edit", { id: id(item), status: "In Progress" }],
    create: (title, description) => ["task_create", { title, description }],
    search: (query) => ["task_search", { query, limit: 20 }],
  };
}

/** Task Master has two levels, so epics and features are both tasks, and our tasks are subtasks. */
export function taskMasterJson(items: PlanItem[]) {
  const own = (item: PlanItem) => (item.level === "task" ? item.place : item.number + 1);
  const tasks: { subtasks: object[] }[] = [];
  for (const item of items) {
    const task = {
      id: own(item),
      title: item.title,
      description: item.text,
      details: "",
      testStrategy: "",
      status: item.done ? "done" : "pending",
      dependencies: item.dependsOn ? [own(item.dependsOn)] : [],
    };
    if (item.level === "task") tasks.at(-1)!.subtasks.push(task);
    else tasks.push({ ...task, priority: PRIORITY_NAMES[item.priority], subtasks: [] } as (typeof tasks)[0]);
  }
  return JSON.stringify({ master: { tasks, metadata: { description: "Depot" } } }, undefined, 2);
}

export function taskMaster(projectRoot: string, size: number): Product {
  const id = (item: PlanItem) => `${item.parent!.number + 1}.${item.place}`;
  put(join(projectRoot, ".taskmaster/tasks/tasks.json"), taskMasterJson(makePlan(size)));
  put(
    join(projectRoot, ".taskmaster/config.json"),
    JSON.stringify({ global: { anonymousTelemetry: false, logLevel: "error" } }),
  );
  put(
    join(projectRoot, ".taskmaster/state.json"),
    JSON.stringify({ migrationNoticeShown: true, currentTag: "master" }),
  );
  const script = join(PEERS, "node_modules/task-master-ai/dist/mcp-server.js");
  return {
    launch: { command: process.execPath, args: [script], cwd: projectRoot, env: { TASK_MASTER_TOOLS: "all" } },
    context: ["get_tasks", { projectRoot, withSubtasks: true }],
    next: ["next_task", { projectRoot }],
    read: (item) => ["get_task", { projectRoot, id: id(item) }],
    setStatus: (item) => ["set_task_status", { projectRoot, id: id(item), status: "in-progress" }],
    create: (title, description) => ["add_task", { projectRoot, title, description }],
  };
}
