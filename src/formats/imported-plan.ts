import type { ProjectCommands, RuleChecks } from "../domain/checks/check-fields";
import { digest } from "../domain/ids";
import { LIMITS } from "../domain/limits";
import type { PlainName, TypedValue } from "../domain/properties/plain-properties";
import { Refusal } from "../domain/refusal";
import type { Priority, ReleaseStatus, RequirementKind, RequirementStatus, Scheme, Status } from "../domain/vocabulary";

export interface SourceFile {
  /** With forward slashes. */
  readonly path: string;
  readonly text: string;
}

export function checkImportSize(bytes: number): void {
  if (bytes > LIMITS.importBytes)
    throw new Refusal("over-limit", `An import takes at most ${LIMITS.importBytes / 1e6} MB.`);
}

export interface ImportedNote {
  /**
   * Unique in its imported plan, and the same each time the source is read. Imported notes refer to each other by it.
   */
  key: string;
  /** Keys that it had before it moved within the source. */
  formerKeys?: string[];
  title: string;
  body: string;
}

export interface ImportedNode extends ImportedNote, Partial<Record<PlainName, TypedValue>> {
  parent?: string;
  dependsOn: string[];
  foundIn?: string;
  /** A release's key or title, or `none`. */
  release?: string;
  level?: string;
  status?: Status;
  priority?: Priority;
  tags: string[];
  files: string[];
  /** Not an item of the source, but added to group other nodes. It is not created without them. */
  isGroup?: boolean;
  isArchived?: boolean;
  /** Its text is a file of its own, which may be written after the node is listed. */
  hasOwnFile?: boolean;
  /** The source has begun it, or marks it as ready to begin. */
  isStarted?: boolean;
}

export interface ImportedRelease extends ImportedNote {
  status?: ReleaseStatus;
  date?: string;
}

export interface ImportedRequirement extends ImportedNote {
  kind: RequirementKind;
  status: RequirementStatus;
  appliesTo: string[];
  supersedes: string[];
  files: string[];
  keywords?: string;
  checks?: RuleChecks;
}

export interface ImportedLesson extends ImportedNote {
  appliesTo: string[];
  files: string[];
  keywords?: string;
}

export interface ImportedDoc extends ImportedNote {
  type: "doc" | "diagram";
  attachedTo: string[];
}

/** Something skipped or guessed. Warnings with the same `what` are reported together. */
export interface ImportWarning {
  readonly what: string;
  readonly item: string;
}

/** A plan as read from any format, before it is added to a project. */
export interface ImportedPlan {
  title?: string;
  scheme?: Scheme;
  levels?: string[];
  commands?: ProjectCommands;
  /** Written by our own export, so its statuses already keep our rules. */
  isExported?: boolean;
  /** Its titles, such as "Design" or "Setup", say nothing about which note of the project is meant. */
  isMatchedByKey?: boolean;
  /** In its tool, finishing an item also ends the work below it. Elsewhere, an open child reopens a done parent. */
  doneEndsChildren?: boolean;
  /** Text about the plan as a whole. */
  description: string;
  nodes: ImportedNode[];
  releases: ImportedRelease[];
  requirements: ImportedRequirement[];
  lessons: ImportedLesson[];
  docs: ImportedDoc[];
  warnings: ImportWarning[];
}

export function emptyImportedPlan(): ImportedPlan {
  return { description: "", nodes: [], releases: [], requirements: [], lessons: [], docs: [], warnings: [] };
}

export function importedNode(node: Pick<ImportedNode, "key" | "title"> & Partial<ImportedNode>): ImportedNode {
  return { body: "", dependsOn: [], tags: [], files: [], ...node };
}

export function notesOf(plan: ImportedPlan): ImportedNote[] {
  return [...plan.releases, ...plan.nodes, ...plan.requirements, ...plan.lessons, ...plan.docs];
}

/** Hands out each key once: a repeat gets a number. */
export function uniqueKeys(): (wanted: string) => string {
  const uses = new Map<string, number>();
  return (wanted) => {
    const use = (uses.get(wanted) ?? 0) + 1;
    uses.set(wanted, use);
    return use === 1 ? wanted : `${wanted}~${use}`;
  };
}

/** The key of a task that a later import may know by its number or by its wording, since lists change in both. */
export function twoPartKey(list: string, number: string, wording: string): string {
  return `${list}/${number}+${digest(wording)}`;
}

export function keyHalves(key: string): { number: string; wording: string } | undefined {
  const [, list, number, wording] = /^(.*)\/([\w.]*)\+(\w+)(?:~\d+)?$/.exec(key) ?? [];
  return wording ? { number: `${list}/${number}`, wording: `${list}/${wording}` } : undefined;
}

/** A node's own file as a document on it. */
export const ownFileDoc = (
  { key, title }: Pick<ImportedNode, "key" | "title">,
  body: string,
): ImportedPlan["docs"][number] => ({
  key: `${key}/file`,
  type: "doc",
  title: `${title}: Details`,
  body,
  attachedTo: [key],
});
