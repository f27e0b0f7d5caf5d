import type { Named } from "../../domain/phrase";
import type { Workflow } from "../../domain/plan/item";
import { topmost } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsIn, type Problem } from "../../domain/problems";
import type { Phase } from "../../domain/vocabulary";
import { roundOf } from "../../domain/workflow/files";
import { awaitedIn } from "../../domain/workflow/phases";
import { researchFile, researchIn, type Research } from "../../domain/workflow/research";
import { roleForPhase, type Role } from "../../domain/workflow/roles";
import { isUnfinished, tasksOf } from "../../domain/workflow/tasks";
import { named } from "../find-notes";
import { listProblems, problemsText } from "../problem-list";
import { absolutePath, type Session } from "../session";
import { bullets, inline, joinFacts, label, lines, truncate, untruncated, type Truncated } from "../text-format";
import { isOrchestrated } from "./runs";
import { filesOf, pathIn } from "./workflow-files";

export interface ResearchStatus extends Research {
  readonly promptFile: string;
}

/** Where a workflow stands. Its paths are absolute. */
export interface WorkflowStatus extends Named {
  readonly phase: Phase;
  readonly round: number;
  readonly folder: string;
  readonly role?: Role;
  readonly promptFile?: string;
  /** Where its plan goes. */
  readonly nodes: Truncated<Named>;
  readonly tasks: { readonly total: number; readonly done: number; readonly unfinished: number };
  readonly research: ResearchStatus[];
  /** `workflow run` is at work on it, on this machine. */
  readonly isOrchestrated: boolean;
  readonly problems: Truncated<Problem>;
}

export async function statusOf(session: Session, plan: Plan, workflow: Workflow): Promise<WorkflowStatus> {
  const files = filesOf(plan, workflow);
  const locate = (name: string): string => absolutePath(session, pathIn(plan, workflow, name));
  const { phase } = workflow.note;
  const round = roundOf(files);
  const phaseRole = roleForPhase(phase, round);
  const tasks = tasksOf(workflow);
  return {
    ...named(workflow),
    phase,
    round,
    folder: locate(""),
    role: phaseRole?.role,
    promptFile: phaseRole && locate(phaseRole.file),
    nodes: truncate(topmost([...workflow.nodes]), 20, named),
    tasks: {
      total: tasks.length,
      done: tasks.filter(({ status }) => status === "done").length,
      unfinished: tasks.filter(isUnfinished).length,
    },
    research: researchIn(files).map((task) => ({ ...task, promptFile: locate(researchFile(task.name, "prompt.md")) })),
    isOrchestrated: await isOrchestrated(session.store, workflow),
    problems: listProblems(session, problemsIn(plan, workflow)),
  };
}

export function statusText(status: WorkflowStatus, next = `It waits for ${awaitedIn(status.phase)}.`): string {
  const { phase, round, nodes, tasks, research } = status;
  const isPlanned = tasks.total > 0 && (round > 1 || ["implementing", "completing", "done"].includes(phase));
  return lines(
    joinFacts(
      `Workflow ${label(status)}`,
      `phase ${phase}`,
      round > 1 && `round ${round}`,
      isPlanned && `${tasks.done} of ${tasks.total} tasks done`,
    ),
    `Folder: ${status.folder}`,
    nodes.total > 0 && `On: ${inline(nodes)}`,
    research.length > 0 && `Research:\n${bullets(untruncated(research), (task) => researchLine(task, status))}`,
    problemsText(status.problems),
    next,
  );
}

export function researchLine(task: ResearchStatus, status: WorkflowStatus): string {
  if (task.state === "faulty") return `${task.name}: marked done with no summary, so it has no result`;
  const needsStart = task.state === "pending" && !status.isOrchestrated;
  return `${task.name}: ${task.state}${needsStart ? `, for vault-architect:${task.kind}-researcher with ${task.promptFile}` : ""}`;
}

const SUBAGENTS: Partial<Record<Role, string>> = {
  architect: "architect",
  "replanning-architect": "architect",
  planner: "planner",
};

/** Says who is next. It leaves out their prompt, because the current agent would follow it. */
export function nextRoleText(status: WorkflowStatus): string {
  const { role, promptFile, phase, id } = status;
  if (phase === "done") return "Its architecture and research stay in the briefs of its nodes.";
  if (!role) return "Stop here, and tell the person what was built. Only they approve it or ask for changes.";
  if (status.isOrchestrated) return `The orchestrator starts the ${role}. Stop here.`;
  const subagent = SUBAGENTS[role];
  return lines(
    `Next is the ${role}. Its prompt: ${promptFile}, or get_workflow(workflow: "${id}").`,
    "If you were started for one role, stop here and report.",
    subagent && `If you lead the workflow, give that prompt to the subagent vault-architect:${subagent}, or follow it.`,
    role === "coder" && "If you lead the workflow, show the person the plan before any code is written.",
  );
}

export function movedText(status: WorkflowStatus): string {
  return lines(`${label(status)} is now in the phase ${status.phase}.`, nextRoleText(status));
}
