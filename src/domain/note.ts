import type { History } from "./life-cycle/history";
import type { LogEntry } from "./life-cycle/log-events";
import type { Phase, Priority, ReleaseStatus, RequirementKind, RequirementStatus, Scheme, Status } from "./vocabulary";

/** Something in a note that can't be understood. Without a `line`, it is on the line of `property`. */
export interface Fault {
  readonly message: string;
  readonly fix: string;
  readonly property?: string;
  readonly line?: number;
  /** The link that leads nowhere, if that is the fault. */
  readonly dangling?: string;
  /** The link that could mean several notes, if that is the fault. */
  readonly ambiguous?: string;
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
  /** What roll-up wrote `status` over. */
  readonly ownStatus: Status | undefined;
  /** `null` is `release: none`, which stops the inheritance. */
  readonly release: string | null | undefined;
  readonly priority: Priority | undefined;
  readonly order: number | undefined;
  readonly dependsOn: readonly string[];
  /** The task in which this bug was found. */
  readonly foundIn: string | undefined;
  readonly tags: readonly string[];
  readonly assignee: string | undefined;
  readonly branch: string | undefined;
  readonly blockedReason: string | undefined;
  readonly files: readonly string[];
  /** Undefined for work that was never held to any wording. */
  readonly heldTo: readonly string[] | undefined;
  /** What `heldTo` leaves out: each requirement's title and links. Undefined in a note of release 0.1.0. */
  readonly heldWording: readonly string[] | undefined;
  /** The ids of the requirements that it was flagged against when it shipped. */
  readonly openRechecks: readonly string[] | undefined;
  readonly content: NodeContent;
}

/** What a node's body says. Each part is read when it is first asked for, since most never are. */
export interface NodeContent {
  /** The texts of the boxes that hold the work. */
  readonly unmetBoxes: readonly string[];
  readonly log: readonly LogEntry[];
  readonly history: History;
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
  /** A digest of the text without its links' targets, as `held_to` stores it. */
  readonly wording: string;
  /** A digest of the title and text as a reader sees them, and the targets of its links. Read when first asked for. */
  readonly visible: () => {
    readonly digest: string;
    readonly links: readonly string[];
    /** The digest if the links showed other aliases. */
    digestWith(aliases: ReadonlyMap<string, string>): string;
  };
}

export interface DocNote extends BaseNote {
  readonly type: "doc" | "diagram";
  readonly targets: readonly string[];
}

export interface WorkflowNote extends BaseNote {
  readonly type: "workflow";
  readonly phase: Phase;
  /** Where its plan goes. */
  readonly targets: readonly string[];
  /** The nodes that it owns. Without the property, those are its targets. */
  readonly planned: readonly string[] | undefined;
}

/** A file in a project that can't be read far enough, or doesn't say, what it is. */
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
