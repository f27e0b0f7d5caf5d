import { backlogOf } from "../../domain/backlog";
import type { Caller, Claims } from "../../domain/claims";
import { nextTask } from "../../domain/next-task";
import { bodyOf } from "../../domain/note";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf, type Problem } from "../../domain/problems";
import { formatEntry, readLog, type LogEntry } from "../../notes/log";
import { named, type Named } from "../naming";
import { listProblems, problemsText } from "../problem-list";
import type { Session } from "../session";
import { bullets, clip, label, lines, paragraphs, some, type Some } from "../wording";
import { stuck, stuckLine, type Stuck } from "./stuck-work";

export interface Next {
  readonly task?: Named & {
    readonly why: string;
    readonly path: string[];
    readonly needsBreakdown: boolean;
    /** The end of the log, for work that was begun before. */
    readonly log: LogEntry[];
  };
  /** With no task: what everything waits on. */
  readonly stuck?: Some<Stuck>;
  readonly under?: Named;
  readonly isEmpty: boolean;
  readonly problems: Some<Problem>;
}

export const BREAK_DOWN = "It is top-level and has no parts. Unless it is small, break it down with build_hierarchy.";

export function needsBreakdown(node: PlanNode): boolean {
  return !node.parent && node.unsortedChildren.length === 0 && node.status === "todo";
}

export function findNext(session: Session, plan: Plan, claims: Claims, caller: Caller, under?: PlanNode): Next {
  const pick = nextTask(plan, claims, caller, under);
  const common = {
    under: under && named(under),
    isEmpty: plan.nodeCount === 0,
    problems: listProblems(session, problemsOf(plan), 3),
  };
  if (!pick) return { ...common, stuck: some(stuckIn(plan, under), 20, (node) => stuck(node, claims)) };
  const { node, why } = pick;
  const log = readLog(bodyOf(node.note)).slice(-8);
  return {
    ...common,
    task: {
      ...named(node),
      why,
      path: node.ancestors.reverse().map((ancestor) => clip(ancestor.title, 80)),
      needsBreakdown: needsBreakdown(node),
      log: log.map((entry) => ({ ...entry, text: entry.text.length > 1_500 ? clip(entry.text, 1_500) : entry.text })),
    },
  };
}

/** Causes first, and then what waits on them. */
function stuckIn(plan: Plan, under: PlanNode | undefined): PlanNode[] {
  const { blocked, inReview, underWay, ready, waiting, drafts } = backlogOf(plan);
  const concerns = (node: PlanNode): boolean => !under || node.isWithin(under) || under.isWithin(node);
  return [blocked, inReview, underWay, ready, waiting, drafts].flat().filter(concerns);
}

export function nextText({ task, stuck: work, under, isEmpty, problems }: Next): string {
  if (task) {
    const text = lines(
      `Next: ${label(task)}`,
      task.path.length > 0 && `In: ${task.path.join(" > ")}`,
      `Why: ${task.why}`,
      under && `Only work under ${label(under)} was considered.`,
      task.needsBreakdown && BREAK_DOWN,
      task.log.length > 0 && `Its log ends:\n${task.log.map(formatEntry).join("\n")}`,
      `start_task(node: "${task.id}") claims it and returns its brief.`,
    );
    return paragraphs(text, problemsText(problems));
  }
  const where = under ? ` under ${label(under)}` : "";
  const finished = isEmpty
    ? "The plan is empty. Add work with build_hierarchy."
    : `All of the work${where} is finished.`;
  const reason = work?.total
    ? `What is left${where} can't be started:\n${bullets(work, stuckLine, "search_project")}`
    : finished;
  const elsewhere = under && "get_next_task without under looks at the whole plan.";
  return paragraphs(lines("Next: none", reason, elsewhere), problemsText(problems));
}
