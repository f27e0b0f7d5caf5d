import type { Check } from "../../domain/checks/check";
import { checksOf, describeCheck } from "../../domain/checks/check";
import { inheritedOnOwnScope, overridersAnywhere, type Inherited } from "../../domain/inheritance";
import { bodyOf } from "../../domain/note";
import type { Named } from "../../domain/phrase";
import type { Requirement } from "../../domain/plan/item";
import { Plan } from "../../domain/plan/plan";
import type { RequirementKind, RequirementStatus } from "../../domain/vocabulary";
import { named } from "../find-notes";
import { revisionOf } from "../revision";
import { clip, indented, inline, joinFacts, label, truncate, type Truncated } from "../text-format";

export interface RequirementData extends Named {
  readonly kind: RequirementKind;
  readonly status: RequirementStatus;
  readonly text: string;
  readonly revision: string;
  readonly files: readonly string[];
  readonly checks: readonly Check[];
  /** Where it comes from. None is the whole project. */
  readonly from: Truncated<Named>;
  readonly projectWide: boolean;
  readonly replacedBy?: Named;
  /** The overrides that take its place for some files or, unless it is described for one place, some nodes. */
  readonly exceptions: Truncated<Named & { where: string }>;
}

export function describeRequirement(plan: Plan, requirement: Requirement, inherited?: Inherited): RequirementData {
  const { kind, status, files } = requirement.note;
  const text = bodyOf(requirement.note).trim();
  const sources = inherited ? (inherited.from ? [inherited.from] : []) : requirement.targets;
  const { replacedBy } = inherited ?? inheritedOnOwnScope(plan, requirement);
  const exceptions = inherited?.exceptions ?? overridersAnywhere(plan).get(requirement);
  const whereOf = ({ note, targets }: Requirement): string =>
    [
      !inherited && targets.length > 0 && `under ${clip(targets.map(({ title }) => title).join(", "), 200)}`,
      note.files.length > 0 && `for ${note.files.join(", ")}`,
    ]
      .filter(Boolean)
      .join(" ");
  return {
    ...named(requirement),
    kind,
    status,
    text,
    revision: revisionOf(text),
    files,
    checks: checksOf(requirement.note),
    from: truncate(sources, 5, named),
    projectWide: inherited ? !inherited.from : requirement.projectWide,
    replacedBy: replacedBy && named(replacedBy),
    exceptions: truncate(replacedBy ? [] : exceptions, 5, (each) => ({ ...named(each), where: whereOf(each) })),
  };
}

/** A requirement's status in a list that is about no one place, with what replaces it. */
export function requirementStatusText(plan: Plan, requirement: Requirement): string {
  const { status } = requirement.note;
  const { replacedBy } = inheritedOnOwnScope(plan, requirement);
  if (status !== "active") return status;
  if (replacedBy) return `replaced by ${clip(replacedBy.title, 80)}`;
  const overriders = overridersAnywhere(plan)
    .get(requirement)
    .map(({ title }) => title);
  return overriders.length > 0 ? `active, in places replaced by ${clip(overriders.join(", "), 100)}` : status;
}

export function scopeText({ projectWide, from }: RequirementData): string {
  return projectWide ? "the whole project" : inline(from) || "nothing";
}

export function requirementLine(requirement: RequirementData, withRevision = false): string {
  const { kind, status, files, text, replacedBy, exceptions } = requirement;
  const head = joinFacts(
    `${kind} ${label(requirement)}`,
    `on ${scopeText(requirement)}`,
    files.length > 0 && `for ${files.join(", ")}`,
    status !== "active" && status,
    replacedBy && `replaced here by ${label(replacedBy)}`,
    ...exceptions.first.map((each) => `replaced ${each.where} by ${label(each)}`),
    !replacedBy && checksText(requirement.checks),
    withRevision && `revision ${requirement.revision}`,
  );
  return text && !replacedBy ? `${head}\n  ${indented(text)}` : head;
}

export function checksText(checks: readonly Check[]): string {
  return checks.length > 0 ? `checked by ${clip(checks.map(describeCheck).join(", "), 600)}` : "";
}
