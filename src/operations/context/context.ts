import { backlogOf } from "../../domain/backlog";
import type { Caller } from "../../domain/claims";
import { reachesSubtree } from "../../domain/documents";
import { inheritedBy, overridersAnywhere, requirementsInForce } from "../../domain/inheritance";
import { lessonsForNode } from "../../domain/lessons";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { groupBy } from "../../domain/multimap";
import { nextTask } from "../../domain/next-task";
import { bodyOf } from "../../domain/note";
import type { Named } from "../../domain/phrase";
import type { Attachment, Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf, type Problem } from "../../domain/problems";
import { flaggedByRequirement } from "../../domain/recheck";
import { statisticsOf, type Progress } from "../../domain/statistics";
import type { Status } from "../../domain/vocabulary";
import { descriptionIn } from "../../notes/log";
import { readClaims } from "../../store/claims-file";
import { recentChanges, type Change } from "../history/recent-changes";
import { describeLesson, type LessonData } from "../lessons/describe-lesson";
import { listProblems } from "../problem-list";
import { progressOf, type ReleaseProgress } from "../releases/release-progress";
import { absolutePath, type Session } from "../session";
import type { SharingStatus } from "../sharing/sharing";
import { silentClaims, type SilentClaims } from "../sharing/silent-claims";
import { clip, excerpt, truncate, type Truncated } from "../text-format";
import { describeUnavailable, type UnavailableWork } from "../work/unavailable-work";
import { scopeOf } from "../work/work-scope";
import { outlineOf, type OutlineRow } from "./outline";

/** A plan of up to this size is shown whole, if it fits. */
const MAX_UNFOLDED_NODES = 150;

export interface Decision extends Named {
  readonly kind: string;
  readonly scope: string;
  readonly text: string;
}

/** What an agent starting cold has to know. Each list holds only its most relevant entries, so that it fits for a plan of any size. */
export interface Context {
  readonly project: Named & { readonly folder: string; readonly levels: readonly string[]; readonly review: boolean };
  readonly vault?: string;
  readonly focus?: Named & Progress & { readonly status: Status };
  readonly about: string;
  readonly sharing?: SharingStatus;
  readonly silent?: SilentClaims;
  readonly nodes: number;
  readonly progress: Progress;
  readonly tasks: Readonly<Record<Status, number>>;
  readonly releases: Truncated<ReleaseProgress>;
  readonly workflows: Truncated<Named & { phase: string }>;
  readonly underWay: Truncated<UnavailableWork & { lastLog?: string }>;
  /** Blocked, in review and drafts: work that waits on a person. */
  readonly blocked: Truncated<UnavailableWork>;
  readonly waiting: Truncated<UnavailableWork>;
  readonly next?: Named & { why: string };
  readonly backlog: Truncated<Named & { priority: string; release?: string; assignee?: string }>;
  readonly decisions: Truncated<Decision>;
  readonly decisionKinds: Readonly<Record<string, number>>;
  readonly proposed: Truncated<Named>;
  /** To weaken a check. */
  readonly proposals: Truncated<Named>;
  readonly rechecks: Truncated<Named & { nodes: number }>;
  /** The general ones, or with a focus those for that node. */
  readonly lessons: Truncated<LessonData>;
  readonly documents: Truncated<Named>;
  readonly changes: Change[];
  readonly problems: Truncated<Problem>;
  readonly outline: OutlineRow[];
  readonly roots: { readonly total: number; readonly done: number };
}

const shortNamed = (item: { ref: string; title: string }): Named => ({ id: item.ref, title: clip(item.title, 100) });

export async function contextOf(session: Session, plan: Plan, caller: Caller, focus?: PlanNode): Promise<Context> {
  const claims = await readClaims(session.store, plan);
  const backlog = backlogOf(plan);
  const within = (nodes: readonly PlanNode[]): readonly PlanNode[] =>
    focus ? nodes.filter((node) => node.isWithin(focus)) : nodes;
  const isInFocus = (attachment: Attachment): boolean => !focus || reachesSubtree(attachment, focus);
  const overridden = new Set(
    focus && inheritedBy(plan, focus).flatMap(({ requirement, replacedBy }) => (replacedBy ? requirement : [])),
  );
  const standing = requirementsInForce(plan).filter((each) => isInFocus(each) && !overridden.has(each));
  const described = focus ?? plan.project;
  const underWay = within(backlog.underWay);
  const blocked = within([...backlog.blocked, ...backlog.inReview, ...backlog.drafts]);
  const ready = within(backlog.ready);
  const pick = nextTask(plan, claims, caller, scopeOf(session, plan, focus));
  const active = [...(pick ? [pick.node] : []), ...underWay.slice(0, 8), ...blocked.slice(0, 5), ...ready.slice(0, 5)];
  const rechecks = [...flaggedByRequirement(plan)]
    .map(([requirement, nodes]) => ({ requirement, nodes: within(nodes).length }))
    .filter(({ nodes }) => nodes > 0)
    .sort((a, b) => b.nodes - a.nodes);
  // Whoever opens a finished node wants to see finished work.
  const foldsFinished = plan.nodeCount > MAX_UNFOLDED_NODES && !(focus && isClosed(focus.status));
  const roots = focus?.children ?? plan.roots;
  const { overall, tasks, byRelease } = statisticsOf(plan);
  const hasUnplanned = plan.releases.length > 0 && byRelease.get(undefined)?.total !== 0;
  const planned = plan.releases.filter(({ note }) => note.status === "planned");
  const shipped = plan.releases.filter(({ note }) => note.status === "shipped").reverse();

  return {
    project: {
      ...shortNamed(plan.project),
      folder: absolutePath(session, plan.folder),
      levels: plan.levels,
      review: plan.project.note.review,
    },
    vault: session.vaultPath,
    silent: silentClaims(session, plan, claims, focus ? [focus] : []),
    focus: focus && { ...shortNamed(focus), status: focus.status, done: focus.rollUp.done, total: focus.rollUp.total },
    about: excerpt(descriptionIn(bodyOf(described.note)), 700, `get_doc(doc: "${clip(described.ref, 100)}")`),
    nodes: plan.nodeCount,
    progress: overall,
    tasks,
    releases: truncate([...planned, ...(hasUnplanned ? [undefined] : []), ...shipped], 12, (release) =>
      progressOf(plan, release),
    ),
    workflows: truncate(
      plan.workflows.filter((workflow) => workflow.note.phase !== "done"),
      5,
      (workflow) => ({ ...shortNamed(workflow), phase: workflow.note.phase }),
    ),
    underWay: truncate(underWay, 12, (node) => {
      const last = node.note.content.log.at(-1);
      return { ...describeUnavailable(node, claims), lastLog: last && clip(`${last.time ?? ""} ${last.text}`, 200) };
    }),
    blocked: truncate(blocked, 15, (node) => describeUnavailable(node, claims)),
    waiting: truncate(within(backlog.waiting), 12, (node) => describeUnavailable(node, claims)),
    next: pick && { ...shortNamed(pick.node), why: clip(pick.why, 250) },
    backlog: truncate(ready, 12, (node) => ({
      ...shortNamed(node),
      priority: node.priority,
      release: node.release && clip(node.release.title, 40),
      assignee: node.note.assignee && clip(node.note.assignee, 40),
    })),
    decisions: truncate(byRelevance(standing, active), 60, (each) => describeDecision(plan, each)),
    decisionKinds: Object.fromEntries(
      [...groupBy(standing, ({ note }) => note.kind)].map(([kind, { length }]) => [kind, length]),
    ),
    proposed: truncate(
      plan.requirements.filter((each) => each.note.status === "proposed" && isInFocus(each)),
      4,
      shortNamed,
    ),
    proposals: truncate(plan.proposals, 4, shortNamed),
    rechecks: truncate(rechecks, 5, ({ requirement, nodes }) => ({ ...shortNamed(requirement), nodes })),
    lessons: truncate(lessonsForNode(plan, focus), 10, describeLesson),
    documents: truncate(plan.docs.filter(isInFocus), 8, shortNamed),
    changes: await recentChanges(session.store.journal, plan, 6),
    problems: listProblems(session, problemsOf(plan)),
    outline: outlineOf(roots, active, { foldsFinished }),
    roots: { total: roots.length, done: roots.filter((root) => root.status === "done").length },
  };
}

/**
 * Decisions and constraints take turns with the other requirements, so that neither crowds the other out.
 * Within each, those over the work in hand or the whole project come first.
 */
function byRelevance(requirements: Requirement[], active: readonly PlanNode[]): Requirement[] {
  const near = new Set(active.flatMap((node) => [node, ...node.ancestors]));
  const distance = ({ projectWide, targets }: Requirement): number =>
    projectWide || targets.some((node) => near.has(node)) ? 0 : 1;
  const isDecision = ({ note }: Requirement): boolean => note.kind === "SAR" || note.kind === "CON";
  const sorted = [...requirements].sort((a, b) => distance(a) - distance(b));
  const [decisions, others] = [sorted.filter(isDecision), sorted.filter((each) => !isDecision(each))];
  const ranked: Requirement[] = [];
  for (let at = 0; ranked.length < sorted.length; at++) {
    ranked.push(...decisions.slice(2 * at, 2 * at + 2), ...others.slice(at, at + 1));
  }
  return ranked;
}

function describeDecision(plan: Plan, requirement: Requirement): Decision {
  const { note, projectWide, targets } = requirement;
  const scope = projectWide ? "project" : clip(targets.map((node) => node.title).join(", "), 60);
  const files = note.files.length > 0 ? `, for ${clip(note.files.join(", "), 60)}` : "";
  const overriders = overridersAnywhere(plan)
    .get(requirement)
    .map(({ title }) => title);
  const replaced = overriders.length > 0 ? `, in places replaced by ${clip(overriders.join(", "), 100)}` : "";
  return {
    ...shortNamed(requirement),
    kind: note.kind,
    scope: scope + files + replaced,
    text: clip(bodyOf(note), 800),
  };
}
