import type { Phase, Priority, ReleaseStatus, RequirementKind, RequirementStatus, Scheme, Status } from "./vocabulary";

/** Something in a note that can't be understood. Without a `line`, it is on the line of `property`. */
export interface Fault {
  readonly message: string;
  readonly fix: string;
  readonly property?: string;
  readonly line?: number;
  /** The link that leads nowhere, if that is the fault. */
  readonly dangling?: string;
}

/** What one file says, before its links are resolved. Links are held as their bare targets. */
interface BaseNote {
  /** From the vault's root, with forward slashes. */
  readonly path: string;
  readonly id: string;
  /** False while the id is only derived from the path. */
  readonly hasStoredId: boolean;
  readonly title: string;
  readonly text: string;
  readonly bodyStart: number;
  /** Invalid YAML, conflict markers or unreadable bytes: shown as far as it can be read, and never written to. */
  readonly broken: boolean;
  readonly faults: readonly Fault[];
}

export interface ProjectNote extends BaseNote {
  readonly type: "project";
  readonly version: number;
  readonly scheme: Scheme;
  readonly levels: readonly string[];
  readonly repo: string | undefined;
  readonly review: boolean;
}

export interface NodeNote extends BaseNote {
  readonly type: "node";
  readonly level: string | undefined;
  readonly parent: string | undefined;
  readonly status: Status;
  /** `null` is `release: none`, which stops the inheritance. */
  readonly release: string | null | undefined;
  readonly priority: Priority | undefined;
  readonly order: number | undefined;
  readonly dependsOn: readonly string[];
  readonly tags: readonly string[];
  readonly assignee: string | undefined;
  readonly branch: string | undefined;
  readonly blockedReason: string | undefined;
  readonly files: readonly string[];
  /** Undefined for work that was never held to any wording. */
  readonly heldTo: readonly string[] | undefined;
  /** Set while the log shows that the work came back and nobody has started it since. */
  readonly returned: "answered" | "sent back" | undefined;
}

export interface ReleaseNote extends BaseNote {
  readonly type: "release";
  readonly order: number | undefined;
  /** YYYY-MM-DD. Kept as text, so that no time zone moves it. */
  readonly date: string | undefined;
  readonly status: ReleaseStatus;
}

export interface RequirementNote extends BaseNote {
  readonly type: "requirement";
  readonly kind: RequirementKind;
  readonly status: RequirementStatus;
  readonly targets: readonly string[];
  readonly supersedes: readonly string[];
  readonly files: readonly string[];
  /** A digest of the rule that whitespace and renamed links don't change. */
  readonly wording: string;
}

export interface DocNote extends BaseNote {
  readonly type: "doc" | "diagram";
  readonly targets: readonly string[];
}

export interface WorkflowNote extends BaseNote {
  readonly type: "workflow";
  readonly phase: Phase;
  readonly targets: readonly string[];
}

/** A file in a project that can't be read far enough to tell what it is. */
export interface UnreadableNote extends BaseNote {
  readonly type: "unreadable";
}

export type AttachedNote = RequirementNote | DocNote | WorkflowNote;
export type Note = ProjectNote | NodeNote | ReleaseNote | AttachedNote | UnreadableNote;

/** The property that links each kind of attached note to its nodes. */
export const TARGET_PROPERTY = {
  requirement: "applies_to",
  doc: "attached_to",
  diagram: "attached_to",
  workflow: "node",
} as const;

export function bodyOf(note: Note): string {
  return note.text.slice(note.bodyStart);
}
