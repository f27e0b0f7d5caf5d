import { backlogOf } from "../../domain/backlog";
import { claimOn, type Caller, type Claims } from "../../domain/claims";
import { blockingAncestor } from "../../domain/dependencies";
import { nextTask } from "../../domain/next-task";
import { hasBlockingProblem } from "../../domain/open-work";
import type { Named } from "../../domain/phrase";
import type { Workflow } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf, type Problem } from "../../domain/problems";
import { flaggedByRequirement } from "../../domain/recheck";
import { isInScope, overlapsScope, type Scope } from "../../domain/scope";
import { formatEntry, type ShownEntry } from "../../notes/log";
import { named } from "../find-notes";
import { listProblems, problemsText } from "../problem-list";
import type { Session } from "../session";
import { silentClaims, silentClaimsText, type SilentClaims } from "../sharing/silent-claims";
import { bullets, clip, inline, label, lines, paragraphs, truncate, type Truncated } from "../text-format";
import { describeUnavailable, unavailableLine, type UnavailableWork } from "./unavailable-work";
import { scopeOf } from "./work-scope";

export interface Next {
  readonly task?: Named & {
    readonly why: string;
    readonly path: string[];
    readonly needsBreakdown: boolean;
    /** The end of the log, for work that was begun before. */
    readonly log: ShownEntry[];
  };
  /** With no task: what everything waits on. */
  readonly stuck?: Truncated<UnavailableWork>;
  /** With no task: the requirements that finished work has to be rechecked against. */
  readonly rechecks?: Truncated<Named & { nodes: Truncated<Named> }>;
  /** With no task: work that may be taken over. */
  readonly silent?: SilentClaims;
  /** With no task: the first that is in progress with nobody named, as an import leaves it. */
  readonly unclaimed?: Named;
  readonly isUnattended?: boolean;
  /** A run started the caller for one task. */
  readonly isInRun?: boolean;
  readonly under?: Named;
  readonly isEmpty: boolean;
  readonly problems: Truncated<Problem>;
}

export const BREAK_DOWN = "It is top-level and has no parts. Unless it is small, break it down with build_hierarchy.";

export function needsBreakdown(node: PlanNode): boolean {
  return !node.parent && node.unsortedChildren.length === 0 && node.status === "todo";
}

export function findNext(
  session: Session,
  plan: Plan,
  claims: Claims,
  caller: Caller,
  under?: PlanNode | Workflow,
): Next {
  const scope = scopeOf(session, plan, under);
  const pick = nextTask(plan, claims, caller, scope);
  const common = {
    under: scope[0] && named(scope[0]),
    isEmpty: plan.nodeCount === 0,
    problems: listProblems(session, problemsOf(plan), 3),
  };
  if (!pick) {
    const left = truncate(stuckIn(plan, scope), 20, (node) => describeUnavailable(node, claims));
    return {
      ...common,
      stuck: left,
      silent: silentClaims(session, plan, claims, scope),
      unclaimed: caller.isUnattended ? undefined : firstUnclaimed(plan, claims, scope),
      rechecks: rechecksIn(plan, scope),
      isUnattended: caller.isUnattended,
      isInRun: caller.task !== undefined || undefined,
    };
  }
  const { node, why } = pick;
  const log = node.note.content.log.slice(-8);
  return {
    ...common,
    task: {
      ...named(node),
      why,
      path: node.ancestors.reverse().map((ancestor) => clip(ancestor.title, 80)),
      needsBreakdown: needsBreakdown(node),
      log: log.map(({ time, who, text }) => ({ time, who, text: text.length > 1_500 ? clip(text, 1_500) : text })),
    },
  };
}

/** Causes first, and then what waits on them. */
function stuckIn(plan: Plan, scope: Scope): PlanNode[] {
  const { blocked, inReview, underWay, ready, waiting, drafts, stranded } = backlogOf(plan);
  return [blocked, inReview, underWay, ready, waiting, drafts, stranded]
    .flat()
    .filter((node) => overlapsScope(node, scope));
}

/** It is not simply offered, since a person may have set the status for work of their own. */
function firstUnclaimed(plan: Plan, claims: Claims, scope: Scope): Named | undefined {
  const isUnclaimed = (node: PlanNode): boolean => node.note.assignee === undefined && !claimOn(node, claims);
  const canStart = (node: PlanNode): boolean => !blockingAncestor(node) && !hasBlockingProblem(node);
  const first = backlogOf(plan).underWay.find((node) => isUnclaimed(node) && isInScope(node, scope) && canStart(node));
  return first && named(first);
}

function unclaimedText({ unclaimed }: Next): string | undefined {
  return (
    unclaimed &&
    `${label(unclaimed)} was begun, and nobody has claimed it. Unless someone is at work on it, go on with it: ` +
      `start_task(node: "${unclaimed.id}", take_over: true).`
  );
}

function rechecksIn(plan: Plan, scope: Scope): Next["rechecks"] {
  const open = [...flaggedByRequirement(plan)]
    .map(([requirement, nodes]) => ({ requirement, nodes: nodes.filter((node) => isInScope(node, scope)) }))
    .filter(({ nodes }) => nodes.length > 0);
  return truncate(open, 10, ({ requirement, nodes }) => ({ ...named(requirement), nodes: truncate(nodes, 5, named) }));
}

function rechecksText({ rechecks, isUnattended }: Next): string | undefined {
  if (!rechecks?.total) return undefined;
  return lines(
    "Work needs a recheck, since these requirements changed after it was started:",
    bullets(rechecks, (each) => `${label(each)}: ${inline(each.nodes)}`, "search_project(recheck: true)", 4_000),
    isUnattended
      ? "That is for a person to do."
      : 'Compare each with the rule (get_node), then update_node(node, recheck: "confirm" or "reopen").',
  );
}

export function nextText(next: Next): string {
  const { task, stuck: work, under, isEmpty, problems } = next;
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
  if (next.isInRun)
    return "Next: none\nYour part is over, so end your turn. The run starts another agent for each task.";
  const where = under ? ` under ${label(under)}` : "";
  const rechecks = rechecksText(next);
  const finished = isEmpty
    ? "The plan is empty. Add work with build_hierarchy."
    : rechecks
      ? `No task${where} is open.`
      : `All of the work${where} is finished.`;
  const reason = work?.total
    ? `What is left${where} can't be started:\n${bullets(work, unavailableLine, "search_project")}`
    : finished;
  const elsewhere = under && !next.isUnattended && "get_next_task without under looks at the whole plan.";
  return paragraphs(
    lines("Next: none", reason, unclaimedText(next), silentClaimsText(next.silent), rechecks, elsewhere),
    problemsText(problems),
  );
}
