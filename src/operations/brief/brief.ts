import { claimantOf, isUnderWay, type Claims } from "../../domain/claims";
import { allDependencies, blockingAncestor, isCancelled, isMet, unmetDependencies } from "../../domain/dependencies";
import { globsOf, listsMayOverlap } from "../../domain/globs";
import { binds, inheritedBy, type Inherited } from "../../domain/inheritance";
import { lessonsForNode } from "../../domain/lessons";
import { inheritedFeedback } from "../../domain/life-cycle/feedback";
import type { Feedback } from "../../domain/life-cycle/history";
import { needsAcceptance } from "../../domain/life-cycle/own-status";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { summaryOf } from "../../domain/life-cycle/summaries";
import { bodyOf } from "../../domain/note";
import type { Named } from "../../domain/phrase";
import type { PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import type { Plan } from "../../domain/plan/plan";
import { problemsAround, type Problem } from "../../domain/problems";
import { PLAIN_PROPERTIES, textsOf } from "../../domain/properties/plain-properties";
import { flagsOn } from "../../domain/recheck";
import { isInRunBranch } from "../../domain/run/branches";
import type { Priority, Status } from "../../domain/vocabulary";
import { descriptionIn, type ShownEntry } from "../../notes/log";
import { named } from "../find-notes";
import { describeLesson, type LessonData } from "../lessons/describe-lesson";
import { listProblems } from "../problem-list";
import { describeRequirement, type RequirementData } from "../requirements/describe-requirement";
import { revisionOf } from "../revision";
import { runWorkBelow, type RunWorkPlace } from "../run/run-work";
import { absolutePath, type Session } from "../session";
import { clip, excerpt, truncate, type Truncated } from "../text-format";
import { unmetBoxesOf } from "../work/checked";
import { briefChecksOf, type BriefChecks } from "./brief-checks";
import { documentsFor, type BriefDocument } from "./documents";

const MAX_LOG_ENTRIES = 40;
const MAX_SUMMARY_CHARS = 2_000;

export interface Related extends Named {
  readonly status: Status;
}

export interface Prerequisite extends Related {
  readonly isMet: boolean;
  readonly branch?: string;
  /** Set if a run did the work. It is `unknown` until git has been asked. */
  readonly runWork?: RunWorkPlace;
  readonly summary?: string;
}

/** All that is needed to do a node's work without another call. */
export interface Brief extends Related {
  readonly file: string;
  readonly level: string;
  readonly priority: Priority;
  readonly release?: string;
  readonly tags: readonly string[];
  /** The plain properties that are set and have no line of their own, as "tags ui, forms". */
  readonly properties: readonly string[];
  readonly files: readonly string[];
  readonly holder?: string;
  readonly branch?: string;
  readonly blockedReason?: string;
  readonly heldBy?: Related;
  readonly foundIn?: Related;
  readonly bugs: Truncated<Related>;
  /** Its children are done, and it is open for work of its own. */
  readonly hasOwnWorkLeft: boolean;
  readonly needsAcceptance: boolean;
  /** On the node or above it, and not yet acted on. */
  readonly feedback: Truncated<Feedback & { on?: Named }>;
  readonly rework: Truncated<{ number: number; text: string }>;
  readonly isUnattended?: boolean;
  /** From the root down, each with the start of its description. */
  readonly path: (Named & { about: string })[];
  readonly description: string;
  readonly revision: string;
  /** Those that bind it, and may concern its files. */
  readonly requirements: RequirementData[];
  readonly checks: BriefChecks;
  /** Those whose `files` can't be among the node's. They bind only if the work goes beyond its files. */
  readonly requirementsForOtherFiles: Truncated<Named & { files: readonly string[] }>;
  readonly lessons: Truncated<LessonData>;
  /** Proposed or replaced here, so that nobody follows them by mistake. */
  readonly notBinding: Truncated<RequirementData>;
  readonly recheck: Truncated<Named & { reason: string }>;
  readonly dependencies: Truncated<Prerequisite>;
  readonly waitsOn: Truncated<Named>;
  readonly dependants: Truncated<Named>;
  readonly children: Truncated<Related>;
  readonly documents: Truncated<BriefDocument>;
  /** The last entries. */
  readonly log: Truncated<ShownEntry>;
  readonly problems: Truncated<Problem>;
}

const related = (node: PlanNode): Related => ({ ...named(node), status: node.status });

const callFor = (node: PlanNode): string => `get_node(node: "${node.ref}")`;

export function briefOf(session: Session, plan: Plan, node: PlanNode, claims: Claims): Brief {
  const { note } = node;
  const description = descriptionIn(bodyOf(note));
  const inherited = inheritedBy(plan, node).filter(({ requirement }) => requirement.note.status !== "retired");
  const binding = inherited.filter(binds);
  const files = globsOf(node);
  const concernsFiles = ({ requirement }: Inherited): boolean => listsMayOverlap(requirement.note.files, files);
  const log = note.content.log;
  const blocker = blockingAncestor(node);
  // A run starts a task only once its worktree has all that it depends on.
  const isInRun = session.caller.task === node.id;
  const dependencies = allDependencies(node).sort((a, b) => Number(isMet(a)) - Number(isMet(b)));
  return {
    ...related(node),
    file: absolutePath(session, node.path),
    level: node.level,
    priority: node.priority,
    release: node.release?.title,
    tags: note.tags,
    properties: PLAIN_PROPERTIES.flatMap((property) => {
      const texts = property.hasOwnLine ? [] : textsOf(note, property);
      return texts.length > 0 ? `${property.key} ${texts.join(", ")}` : [];
    }),
    files,
    holder: isUnderWay(node) ? claimantOf(node, claims) : note.assignee,
    branch: note.branch,
    blockedReason: node.status === "blocked" ? note.blockedReason : undefined,
    heldBy: blocker && related(blocker),
    foundIn: node.foundIn && related(node.foundIn),
    bugs: truncate([...node.bugs].sort(byPath), 10, related),
    hasOwnWorkLeft:
      node.rollUp.isTask && !node.rollUp.isLeaf && (node.status === "todo" || node.status === "in-progress"),
    needsAcceptance: needsAcceptance(note, node.rollUp.own),
    feedback: truncate(isClosed(node.status) ? [] : inheritedFeedback(node), 10, ({ on, ...feedback }) => ({
      ...feedback,
      on: on === node ? undefined : named(on),
    })),
    rework: truncate(
      unmetBoxesOf(node).filter(({ isRework }) => isRework),
      20,
      (box) => box,
    ),
    isUnattended: session.caller.isUnattended,
    path: node.ancestors.reverse().map((ancestor) => ({
      ...named(ancestor),
      about: excerpt(descriptionIn(bodyOf(ancestor.note)), ancestor === node.parent ? 1_200 : 400, callFor(ancestor)),
    })),
    description,
    revision: revisionOf(description),
    requirements: binding.filter(concernsFiles).map((each) => describeRequirement(plan, each.requirement, each)),
    requirementsForOtherFiles: truncate(
      binding.filter((each) => !concernsFiles(each)),
      10,
      ({ requirement }) => ({ ...named(requirement), files: requirement.note.files }),
    ),
    checks: briefChecksOf(session, plan, node),
    lessons: truncate(lessonsForNode(plan, node), 15, describeLesson),
    notBinding: truncate(
      inherited.filter((each) => !binds(each)),
      10,
      (each) => ({ ...describeRequirement(plan, each.requirement, each), text: "" }),
    ),
    recheck: truncate(flagsOn(plan, node), 10, ({ requirement, reason }) => ({ ...named(requirement), reason })),
    dependencies: truncate(dependencies, 40, (each) => prerequisite(each, isInRun)),
    waitsOn: truncate(isClosed(node.status) || isInRun ? [] : unmetDependencies(node), 5, named),
    dependants: truncate([...node.dependants].sort(byPath), 10, named),
    children: truncate(node.children, 50, related),
    documents: documentsFor(session, plan, node),
    log: { total: log.length, first: log.slice(-MAX_LOG_ENTRIES).map(({ time, who, text }) => ({ time, who, text })) },
    problems: listProblems(session, problemsAround(plan, node)),
  };
}

function prerequisite(node: PlanNode, isInRun: boolean): Prerequisite {
  return {
    ...named(node),
    status: isCancelled(node) ? "cancelled" : node.status,
    isMet: isInRun || isMet(node),
    branch: node.note.branch,
    runWork: isInRun ? (isMet(node) ? undefined : "here") : runWorkBelow(node).length > 0 ? "unknown" : undefined,
    summary: excerpt(combinedSummary(node, MAX_SUMMARY_CHARS + 1), MAX_SUMMARY_CHARS, callFor(node)) || undefined,
  };
}

/** A node's own summary, followed by those of its finished children. */
function combinedSummary(node: PlanNode, room: number): string {
  let summary = summaryOf(node.note) ?? "";
  for (const child of node.children.slice(0, 50)) {
    const part =
      summary.length < room && (child.status === "done" || isInRunBranch(child)) ? combinedSummary(child, 200) : "";
    if (part) summary += `${summary && "; "}${child.title}: ${part}`;
  }
  return clip(summary, room);
}
