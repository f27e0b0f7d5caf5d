import { isUnderWay, type Claims } from "../../domain/claims";
import { allDependencies, holdingAncestor, isCancelled, isMet, unmetDependencies } from "../../domain/dependencies";
import { globsOf } from "../../domain/globs";
import { binds, inheritedBy } from "../../domain/inheritance";
import { bodyOf } from "../../domain/note";
import type { PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import type { Plan } from "../../domain/plan/plan";
import { problemsAround, type Problem } from "../../domain/problems";
import { flagsOn } from "../../domain/recheck";
import { isClosed, type Priority, type Status } from "../../domain/vocabulary";
import { descriptionIn, readLog, summaryIn, type LogEntry } from "../../notes/log";
import { named, type Named } from "../naming";
import { listProblems } from "../problem-list";
import { describeRequirement, type RequirementData } from "../requirements/describe-requirement";
import { revisionOf } from "../revision";
import { absolutePath, type Session } from "../session";
import { clip, excerpt, some, type Some } from "../wording";
import { holderOf } from "../work/ownership";
import { documentsFor, type BriefDocument } from "./documents";

const LOG_ENTRIES = 40;
const SUMMARY_CHARS = 2_000;

export interface Related extends Named {
  readonly status: Status;
}

export interface Prerequisite extends Related {
  readonly isMet: boolean;
  readonly branch?: string;
  readonly summary?: string;
}

/** All that is needed to do a node's work without another call. */
export interface Brief extends Related {
  readonly file: string;
  readonly level: string;
  readonly priority: Priority;
  readonly release?: string;
  readonly tags: readonly string[];
  readonly files: readonly string[];
  readonly holder?: string;
  readonly branch?: string;
  readonly blockedReason?: string;
  readonly heldBy?: Related;
  /** From the root down, each with the start of its description. */
  readonly path: (Named & { about: string })[];
  readonly description: string;
  readonly revision: string;
  readonly requirements: RequirementData[];
  /** Proposed or replaced here, so that nobody follows them by mistake. */
  readonly notBinding: Some<RequirementData>;
  readonly recheck: Some<Named & { reason: string }>;
  readonly dependencies: Some<Prerequisite>;
  readonly waitsOn: Some<Named>;
  readonly dependants: Some<Named>;
  readonly children: Some<Related>;
  readonly documents: Some<BriefDocument>;
  /** The last entries. */
  readonly log: Some<LogEntry>;
  readonly problems: Some<Problem>;
}

const related = (node: PlanNode): Related => ({ ...named(node), status: node.status });

const callFor = (node: PlanNode): string => `get_node(node: "${node.ref}")`;

export function briefOf(session: Session, plan: Plan, node: PlanNode, claims: Claims): Brief {
  const { note } = node;
  const description = descriptionIn(bodyOf(note));
  const inherited = inheritedBy(plan, node).filter(({ requirement }) => requirement.note.status !== "retired");
  const log = readLog(bodyOf(note));
  const holder = holdingAncestor(node);
  const dependencies = allDependencies(node).sort((a, b) => Number(isMet(a)) - Number(isMet(b)));
  return {
    ...related(node),
    file: absolutePath(session, node.path),
    level: node.level,
    priority: node.priority,
    release: node.release?.title,
    tags: note.tags,
    files: globsOf(node),
    holder: isUnderWay(node) ? holderOf(node, claims) : note.assignee,
    branch: note.branch,
    blockedReason: node.status === "blocked" ? note.blockedReason : undefined,
    heldBy: holder && related(holder),
    path: node.ancestors.reverse().map((ancestor) => ({
      ...named(ancestor),
      about: excerpt(descriptionIn(bodyOf(ancestor.note)), ancestor === node.parent ? 1_200 : 400, callFor(ancestor)),
    })),
    description,
    revision: revisionOf(description),
    requirements: inherited.filter(binds).map((each) => describeRequirement(each.requirement, each)),
    notBinding: some(
      inherited.filter((each) => !binds(each)),
      10,
      (each) => ({ ...describeRequirement(each.requirement, each), text: "" }),
    ),
    recheck: some(flagsOn(plan, node), 10, ({ requirement, reason }) => ({ ...named(requirement), reason })),
    dependencies: some(dependencies, 40, prerequisite),
    waitsOn: some(isClosed(node.status) ? [] : unmetDependencies(node), 5, named),
    dependants: some([...node.dependants].sort(byPath), 10, named),
    children: some(node.children, 50, related),
    documents: documentsFor(session, plan, node),
    log: { total: log.length, first: log.slice(-LOG_ENTRIES) },
    problems: listProblems(session, problemsAround(plan, node)),
  };
}

function prerequisite(node: PlanNode): Prerequisite {
  return {
    ...named(node),
    status: isCancelled(node) ? "cancelled" : node.status,
    isMet: isMet(node),
    branch: node.note.branch,
    summary: excerpt(summaryOf(node, SUMMARY_CHARS + 1), SUMMARY_CHARS, callFor(node)) || undefined,
  };
}

/** A parent that finished by roll-up has no summary of its own, so its parts speak for it. */
function summaryOf(node: PlanNode, room: number): string {
  let summary = summaryIn(bodyOf(node.note)) ?? "";
  for (const child of summary ? [] : node.children.slice(0, 50)) {
    const part = summary.length < room && child.status === "done" ? summaryOf(child, 200) : "";
    if (part) summary += `${summary && "; "}${child.title}: ${part}`;
  }
  return clip(summary, room);
}
