import { backlogOf } from "../../domain/backlog";
import type { Caller } from "../../domain/claims";
import { standingRequirements } from "../../domain/inheritance";
import { nextTask } from "../../domain/next-task";
import { bodyOf } from "../../domain/note";
import type { Attachment, Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf, type Problem } from "../../domain/problems";
import { flaggedByRequirement } from "../../domain/recheck";
import { statisticsOf, type Progress } from "../../domain/statistics";
import type { Status } from "../../domain/vocabulary";
import { descriptionIn, readLog } from "../../notes/log";
import { readClaims } from "../../store/claims-file";
import { recentChanges, type Change } from "../history/recent-changes";
import type { Named } from "../naming";
import { listProblems } from "../problem-list";
import { progressOf, type ReleaseProgress } from "../releases/release-progress";
import { absolutePath, type Session } from "../session";
import { clip, some, type Some } from "../wording";
import { stuck, type Stuck } from "../work/stuck-work";
import { outlineOf, type OutlineRow } from "./outline";

export interface Decision extends Named {
  readonly kind: string;
  readonly scope: string;
  readonly text: string;
}

/** What an agent starting cold has to know. Every list is the most relevant part of a whole of any size. */
export interface Context {
  readonly project: Named & { readonly folder: string; readonly levels: readonly string[]; readonly review: boolean };
  readonly vault?: string;
  readonly focus?: Named;
  readonly about: string;
  readonly nodes: number;
  readonly progress: Progress;
  readonly tasks: Readonly<Record<Status, number>>;
  readonly releases: Some<ReleaseProgress>;
  readonly workflows: Some<Named & { phase: string }>;
  readonly underWay: Some<Stuck & { lastLog?: string }>;
  /** Blocked, in review and drafts: work that waits on a person. */
  readonly blocked: Some<Stuck>;
  readonly waiting: Some<Stuck>;
  readonly next?: Named & { why: string };
  readonly backlog: Some<Named & { priority: string; release?: string }>;
  readonly decisions: Some<Decision>;
  readonly proposed: Some<Named>;
  readonly rechecks: Some<Named & { nodes: number }>;
  readonly documents: Some<Named>;
  readonly changes: Change[];
  readonly problems: Some<Problem>;
  readonly outline: OutlineRow[];
  readonly roots: { readonly total: number; readonly done: number };
}

const brief = (item: { ref: string; title: string }): Named => ({ id: item.ref, title: clip(item.title, 100) });

export async function contextOf(session: Session, plan: Plan, caller: Caller, focus?: PlanNode): Promise<Context> {
  const claims = await readClaims(session.store, plan);
  const backlog = backlogOf(plan);
  const within = (nodes: readonly PlanNode[]): readonly PlanNode[] =>
    focus ? nodes.filter((node) => node.isWithin(focus)) : nodes;
  const concerns = ({ projectWide, targets }: Attachment): boolean =>
    !focus || projectWide || targets.some((node) => node.isWithin(focus) || focus.isWithin(node));
  const underWay = within(backlog.underWay);
  const blocked = within([...backlog.blocked, ...backlog.inReview, ...backlog.drafts]);
  const ready = within(backlog.ready);
  const pick = nextTask(plan, claims, caller, focus);
  const active = [...(pick ? [pick.node] : []), ...underWay.slice(0, 8), ...blocked.slice(0, 5), ...ready.slice(0, 5)];
  const roots = focus?.children ?? plan.roots;
  const { overall, tasks } = statisticsOf(plan);
  const planned = plan.releases.filter(({ note }) => note.status === "planned");
  const shipped = plan.releases.filter(({ note }) => note.status === "shipped").reverse();

  return {
    project: {
      ...brief(plan.project),
      folder: absolutePath(session, plan.folder),
      levels: plan.levels,
      review: plan.project.note.review,
    },
    vault: session.vaultPath,
    focus: focus && brief(focus),
    about: clip(descriptionIn(bodyOf((focus ?? plan.project).note)), 700),
    nodes: plan.nodeCount,
    progress: overall,
    tasks,
    releases: some(plan.releases.length > 0 ? [...planned, undefined, ...shipped] : [], 12, (release) =>
      progressOf(plan, release),
    ),
    workflows: some(
      plan.workflows.filter((workflow) => workflow.note.phase !== "done"),
      5,
      (workflow) => ({ ...brief(workflow), phase: workflow.note.phase }),
    ),
    underWay: some(underWay, 12, (node) => {
      const last = readLog(bodyOf(node.note)).at(-1);
      return { ...stuck(node, claims), lastLog: last && clip(`${last.time ?? ""} ${last.text}`, 200) };
    }),
    blocked: some(blocked, 15, (node) => stuck(node, claims)),
    waiting: some(within(backlog.waiting), 12, (node) => stuck(node, claims)),
    next: pick && { ...brief(pick.node), why: clip(pick.why, 250) },
    backlog: some(ready, 12, (node) => ({
      ...brief(node),
      priority: node.priority,
      release: node.release && clip(node.release.title, 40),
    })),
    decisions: some(byRelevance(standingRequirements(plan).filter(concerns), active), 60, decision),
    proposed: some(
      plan.requirements.filter((each) => each.note.status === "proposed" && concerns(each)),
      4,
      brief,
    ),
    rechecks: some([...flaggedByRequirement(plan)], 5, ([requirement, nodes]) => ({
      ...brief(requirement),
      nodes: nodes.length,
    })),
    documents: some(plan.docs.filter(concerns), 8, brief),
    changes: await recentChanges(session.store.journal, plan, 6),
    problems: listProblems(session, problemsOf(plan)),
    outline: outlineOf(roots, active),
    roots: { total: roots.length, done: roots.filter((root) => root.status === "done").length },
  };
}

/** Those over the work in hand, then the project's, with decisions and constraints before the rest. */
function byRelevance(requirements: Requirement[], active: readonly PlanNode[]): Requirement[] {
  const near = new Set(active.flatMap((node) => [node, ...node.ancestors]));
  const rank = ({ projectWide, targets, note }: Requirement): number =>
    (projectWide || targets.some((node) => near.has(node)) ? 0 : 2) +
    (note.kind === "SAR" || note.kind === "CON" ? 0 : 1);
  return requirements.sort((a, b) => rank(a) - rank(b));
}

function decision(requirement: Requirement): Decision {
  const { note, projectWide, targets } = requirement;
  const scope = projectWide
    ? "project"
    : clip(
        targets
          .slice(0, 3)
          .map((node) => node.title)
          .join(", "),
        60,
      );
  return { ...brief(requirement), kind: note.kind, scope, text: clip(bodyOf(note), 400) };
}
