import { claimOn } from "../../domain/claims";
import type { Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { RUN_BRANCH, safeName } from "../../domain/run/branches";
import { commandsOf } from "../../operations/checks/all-commands";
import { readPlan } from "../../operations/plans";
import { taskPrompt, type TaskPrompt } from "../../operations/run/task-prompt";
import { label } from "../../operations/text-format";
import { pauseTask } from "../../operations/work/pause-task";
import { startTask } from "../../operations/work/start-task";
import { readWorkflow } from "../../operations/workflow/find-workflow";
import { ownInstructions } from "../../operations/workflow/prompts/prompt";
import { refOf } from "../../repository/run/read-branches";
import { isAncestor } from "../../repository/run/run-branch";
import { readClaims } from "../../store/claims-file";
import { startAgent, type AgentEnd, type AgentProcess } from "./agent-process";
import { claudeCommand } from "./claude-code";
import type { TaskOptions } from "./run-options";
import type { AgentStatus } from "./run-status";
import { RunWorktree, type RunContext } from "./run-worktree";

export interface Attempt {
  readonly task: Named;
  readonly workflow?: string;
  /** Why the last one was not enough. */
  readonly setback?: string;
  readonly status: AgentStatus;
  readonly onStart: (process: AgentProcess) => void;
}

export type AttemptResult =
  /** Somebody else took or changed the task first. */
  | { readonly outcome: "withdrawn"; readonly end?: undefined }
  | { readonly outcome: "finished" | "asked" | "split" | "withdrawn"; readonly end: AgentEnd }
  | { readonly outcome: "unfinished"; readonly end: AgentEnd; readonly hasChanges: boolean };

/** One agent's go at a task, in the task's worktree. Whatever happens, the task is not left in progress. */
export async function attemptTask(context: RunContext, options: TaskOptions, attempt: Attempt): Promise<AttemptResult> {
  const { task } = attempt;
  const runWorktree = new RunWorktree(context, task);
  const target = { pid: context.pid, node: task.id };
  const { worktree } = runWorktree;
  // A merge is concluded only for an agent that says it has finished.
  const keepWork = async (): Promise<unknown> => worktree.isMerging || runWorktree.commitAll();
  const read = (): Promise<{ status?: string; isTask?: boolean; isHeld: boolean }> =>
    readPlan(context.session, context, async (plan) => {
      const node = plan.byRef(task.id);
      if (!node || !NODE.has(node)) return { isHeld: false };
      const isHeld = claimOn(node, await readClaims(context.session.store, plan))?.task === task.id;
      return { status: node.rollUp.own, isTask: node.rollUp.isTask, isHeld };
    });

  const isNew = await runWorktree.open();
  if (!isNew) await keepWork();
  context.signal.throwIfAborted();
  // After `prepare`, so that what that leaves is not among the task's changes.
  const started = await startTask.run(target, runWorktree.session).catch((error: unknown) => {
    if (error instanceof Refusal && error.data.code !== "storage") return undefined;
    throw error;
  });
  if (!started?.brief) {
    // An empty branch would later be taken for the work of whoever got the task.
    if (isNew && (await isAncestor(worktree.path, "HEAD", refOf(RUN_BRANCH)))) await worktree.removeWithBranch();
    return { outcome: "withdrawn" };
  }
  const { brief, provisional } = started;
  if (provisional)
    context.status.log(`${label(task)}: another machine may start it too, as its claim is not pushed. ${provisional}`);

  let pauseText = "its agent could not be started";
  try {
    const conflicts = await worktree.mergeRunBranch();
    const before = await worktree.head();
    const end = await runAgent(context, options, attempt, runWorktree, { brief, conflicts });
    pauseText = `its agent ${end.reason} before it had finished`;
    await keepWork();
    const { status, isTask, isHeld } = await read();
    if (status === "in-review" || status === "done") return { outcome: "finished", end };
    if (status === "blocked") return { outcome: "asked", end };
    if (!isHeld && status !== "todo") return { outcome: "withdrawn", end };
    if (!isTask) return { outcome: "split", end };
    return { outcome: "unfinished", end, hasChanges: (await worktree.head()) !== before };
  } finally {
    if ((await read()).isHeld)
      await pauseTask.run({ ...target, text: pauseText }, { ...runWorktree.session, signal: undefined });
  }
}

async function runAgent(
  { pid, agent, ...run }: RunContext,
  { agentCommand, timeLimit }: TaskOptions,
  { task, workflow, setback, status, onStart }: Attempt,
  runWorktree: RunWorktree,
  about: Pick<TaskPrompt, "brief" | "conflicts">,
): Promise<AgentEnd> {
  const { session } = runWorktree;
  const plan = await runWorktree.loadPlan();
  const code = session.workspace!.codeOf(plan);
  const trusted = (): string[] => commandsOf(plan).flatMap(([each]) => (code.commands?.isTrusted(each) ? each : []));
  const instructions =
    workflow &&
    (await readWorkflow(session, { pid, workflow }, (plan, workflow) =>
      ownInstructions({ session, plan, workflow }, "coder"),
    ));
  const process = startAgent(run, {
    name: safeName(task.id),
    commandFor: (config) => (agentCommand ? { command: agentCommand } : claudeCommand(run.folder, config, trusted())),
    prompt: taskPrompt({ ...about, setback, instructions }),
    env: {
      ARCHITECT_ROLE: "coder",
      ARCHITECT_NODE: task.id,
      ARCHITECT_AGENT: agent,
      ...(workflow && { ARCHITECT_WORKFLOW: workflow }),
    },
    cwd: code.root,
    minutes: timeLimit,
    status,
  });
  onStart(process);
  return process.ended;
}
