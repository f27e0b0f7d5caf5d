import type { Inherited } from "../../domain/inheritance";
import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import type { RequirementKind, RequirementStatus } from "../../domain/vocabulary";
import { named, type Named } from "../naming";
import { revisionOf } from "../revision";
import { facts, indented, inline, label, some, type Some } from "../wording";

export interface RequirementData extends Named {
  readonly kind: RequirementKind;
  readonly status: RequirementStatus;
  readonly text: string;
  readonly revision: string;
  readonly files: readonly string[];
  /** Where it comes from. None is the whole project. */
  readonly from: Some<Named>;
  readonly projectWide: boolean;
  readonly replacedBy?: Named;
}

export function describeRequirement(requirement: Requirement, inherited?: Inherited): RequirementData {
  const { kind, status, files } = requirement.note;
  const text = bodyOf(requirement.note).trim();
  const sources = inherited ? (inherited.from ? [inherited.from] : []) : requirement.targets;
  return {
    ...named(requirement),
    kind,
    status,
    text,
    revision: revisionOf(text),
    files,
    from: some(sources, 5, named),
    projectWide: inherited ? !inherited.from : requirement.projectWide,
    replacedBy: inherited?.replacedBy && named(inherited.replacedBy),
  };
}

export function scopeText({ projectWide, from }: RequirementData): string {
  return projectWide ? "the whole project" : inline(from) || "nothing";
}

export function requirementLine(requirement: RequirementData, withRevision = false): string {
  const { kind, status, files, text, replacedBy } = requirement;
  const head = facts(
    `${kind} ${label(requirement)}`,
    `on ${scopeText(requirement)}`,
    files.length > 0 && `for ${files.join(", ")}`,
    status !== "active" && status,
    replacedBy && `replaced here by ${label(replacedBy)}`,
    withRevision && `revision ${requirement.revision}`,
  );
  return text && !replacedBy ? `${head}\n  ${indented(text)}` : head;
}
