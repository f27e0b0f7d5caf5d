import type { History } from "./life-cycle/history";
import type { LogEntry } from "./life-cycle/log-events";
import type { ValuesOf } from "./properties/property";
import {
  DOC_PROPERTIES,
  LESSON_PROPERTIES,
  NODE_PROPERTIES,
  PROJECT_PROPERTIES,
  PROPOSAL_PROPERTIES,
  RELEASE_PROPERTIES,
  REQUIREMENT_PROPERTIES,
  WORKFLOW_PROPERTIES,
  type NoteKey,
} from "./properties/tables";
import type { Scheme } from "./vocabulary";

/** Something in a note that can't be understood. Without a `line`, it is on the line of `property`. */
export interface Fault {
  readonly message: string;
  readonly fix: string;
  readonly property?: NoteKey;
  readonly line?: number;
  /** The link that leads nowhere, if that is the fault. */
  readonly dangling?: string;
  /** The link that could mean several notes, if that is the fault. */
  readonly ambiguous?: string;
}

/** What one file says, before its links are resolved. Links are stored as their bare targets. */
interface BaseNote {
  /** From the vault's root, with forward slashes. */
  readonly path: string;
  readonly id: string;
  /** False while the id is only derived from the path. */
  readonly hasStoredId: boolean;
  readonly title: string;
  /** The file names that it had before it was renamed, which links from another clone may still use. */
  readonly formerNames: readonly string[];
  /** For an imported note: the format, and its id in the other tool, such as `jira/SHOP-12`. */
  readonly source: string | undefined;
  readonly text: string;
  readonly bodyStart: number;
  /** Invalid YAML, conflict markers or unreadable bytes: shown as far as it can be read, and never written to. */
  readonly broken: boolean;
  readonly faults: readonly Fault[];
}

export interface ProjectNote extends BaseNote, ValuesOf<typeof PROJECT_PROPERTIES> {
  readonly type: "project";
  readonly version: number;
  readonly scheme: Scheme;
  readonly levels: readonly string[];
}

export interface NodeNote extends BaseNote, ValuesOf<typeof NODE_PROPERTIES> {
  readonly type: "node";
  /** Its `type` property. */
  readonly level: string | undefined;
  readonly content: NodeContent;
}

/** What a node's body says. Each part is read when it is first asked for, since most never are. */
export interface NodeContent {
  /** The texts of the acceptance criteria that are not met yet. */
  readonly unmetBoxes: readonly string[];
  readonly log: readonly LogEntry[];
  readonly history: History;
}

export interface ReleaseNote extends BaseNote, ValuesOf<typeof RELEASE_PROPERTIES> {
  readonly type: "release";
}

export interface RequirementNote extends BaseNote, ValuesOf<typeof REQUIREMENT_PROPERTIES> {
  readonly type: "requirement";
  /** A digest of the text without its links' targets, as `held_to` stores it. */
  readonly wording: () => string;
  /** A digest of the title and text as a reader sees them, and the targets of its links. Read when first asked for. */
  readonly visible: () => {
    readonly digest: string;
    readonly links: readonly string[];
    /** The digest if the links showed other aliases. */
    digestWith(aliases: ReadonlyMap<string, string>): string;
  };
}

export interface DocNote extends BaseNote, ValuesOf<typeof DOC_PROPERTIES> {
  readonly type: "doc" | "diagram";
}

/** Something learned while working, such as why a test is flaky. It informs, and binds nothing. */
export interface LessonNote extends BaseNote, ValuesOf<typeof LESSON_PROPERTIES> {
  readonly type: "lesson";
}

/** An agent's call that would weaken a check, and so waits for a person. */
export interface ProposalNote extends BaseNote, ValuesOf<typeof PROPOSAL_PROPERTIES> {
  readonly type: "proposal";
}

export interface WorkflowNote extends BaseNote, ValuesOf<typeof WORKFLOW_PROPERTIES> {
  readonly type: "workflow";
}

/** A file in a project that can't be read far enough, or doesn't say, what it is. */
export interface UnreadableNote extends BaseNote {
  readonly type: "unreadable";
}

export type AttachedNote = RequirementNote | LessonNote | DocNote | WorkflowNote;
export type Note = ProjectNote | NodeNote | ReleaseNote | AttachedNote | ProposalNote | UnreadableNote;

/** The property that links each kind of attached note to its nodes. */
export const TARGET_PROPERTY = {
  requirement: REQUIREMENT_PROPERTIES.targets.key,
  lesson: LESSON_PROPERTIES.targets.key,
  doc: DOC_PROPERTIES.targets.key,
  diagram: DOC_PROPERTIES.targets.key,
  workflow: WORKFLOW_PROPERTIES.targets.key,
} as const;

export function bodyOf(note: Note): string {
  return note.text.slice(note.bodyStart);
}
