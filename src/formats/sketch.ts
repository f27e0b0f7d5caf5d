import { LIMITS } from "../domain/limits";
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

export interface SketchNote {
  /** Unique in its sketch, and the same each time the source is read. Notes of a sketch name each other by it. */
  key: string;
  title: string;
  body: string;
}

export interface SketchNode extends SketchNote {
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
  assignee?: string;
  branch?: string;
  blockedReason?: string;
  /** Made up to hold other nodes, so not worth a note without them. */
  isGroup?: boolean;
  isArchived?: boolean;
}

export interface SketchRelease extends SketchNote {
  status?: ReleaseStatus;
  date?: string;
}

export interface SketchRequirement extends SketchNote {
  kind: RequirementKind;
  status: RequirementStatus;
  appliesTo: string[];
  supersedes: string[];
  files: string[];
}

export interface SketchDoc extends SketchNote {
  type: "doc" | "diagram";
  attachedTo: string[];
}

/** Something skipped or guessed. Remarks with the same `what` are reported together. */
export interface Remark {
  readonly what: string;
  readonly item: string;
}

/** A plan as read from any format, before it meets a project. */
export interface Sketch {
  title?: string;
  scheme?: Scheme;
  levels?: string[];
  /** Written by our own export, so its statuses already keep our rules. */
  isExported?: boolean;
  /** Text about the plan as a whole. */
  description: string;
  nodes: SketchNode[];
  releases: SketchRelease[];
  requirements: SketchRequirement[];
  docs: SketchDoc[];
  remarks: Remark[];
}

export function emptySketch(): Sketch {
  return { description: "", nodes: [], releases: [], requirements: [], docs: [], remarks: [] };
}

export function sketchNode(node: Pick<SketchNode, "key" | "title"> & Partial<SketchNode>): SketchNode {
  return { body: "", dependsOn: [], tags: [], files: [], ...node };
}

export function notesOf(sketch: Sketch): SketchNote[] {
  return [...sketch.releases, ...sketch.nodes, ...sketch.requirements, ...sketch.docs];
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
