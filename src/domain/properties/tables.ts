import {
  kindWords,
  phaseWords,
  priorityWords,
  proposalStatusWords,
  releaseStatusWords,
  requirementStatusWords,
  statusWords,
} from "../spellings";
import type { PropertyTable } from "./property";
import {
  CODE_LINES,
  DATE,
  FLAG,
  FLAG_ON_BY_DEFAULT,
  GLOBS,
  ifPresent,
  JOINED_TEXT,
  LINK,
  LINK_OR_NONE,
  LINKS,
  LIST,
  NUMBER,
  oneOf,
  TAGS,
  TEXT,
  withDefault,
  type StoredValue,
} from "./value-types";

// Each property of a note is declared here, under the name that it has in the code.

/** A row with `access` needs no other code to reach the tools, outlines, exports, briefs and the inspector. */
export const NODE_PROPERTIES = {
  parent: { key: "parent", type: LINK },
  status: { key: "status", type: withDefault(oneOf(statusWords), "todo") },
  /** What roll-up wrote `status` over. */
  ownStatus: { key: "own_status", type: oneOf(statusWords) },
  /** `null` stops the inheritance. */
  release: { key: "release", type: LINK_OR_NONE },
  priority: { key: "priority", type: oneOf(priorityWords) },
  order: { key: "order", type: NUMBER },
  dependsOn: { key: "depends_on", type: LINKS },
  /** The task in which this bug was found. */
  foundIn: { key: "found_in", type: LINK },

  tags: { key: "tags", type: TAGS, access: "editable", label: "Tags", spellings: ["tag", "labels"] },
  files: {
    key: "files",
    type: GLOBS,
    access: "editable",
    label: "Files",
    spellings: ["file"],
    hasOwnLine: true,
  },
  /** Commands that must pass when this node finishes. */
  verify: {
    key: "verify",
    type: CODE_LINES,
    access: "editable",
    description: "Commands that must pass",
    hasOwnLine: true,
  },
  assignee: { key: "assignee", type: JOINED_TEXT, access: "editable", label: "Assignee", hasOwnLine: true },
  branch: { key: "branch", type: TEXT, access: "read-only", label: "Branch" },
  pullRequest: { key: "pull_request", type: TEXT, access: "read-only", label: "Pull request" },
  blockedReason: { key: "blocked_reason", type: TEXT, access: "read-only", hasOwnLine: true },

  /** Undefined for work that was never held to any requirement's wording. */
  heldTo: { key: "held_to", type: ifPresent(LIST) },
  /** What `heldTo` leaves out: each requirement's title and links. Undefined in a note of release 0.1.0. */
  heldWording: { key: "held_wording", type: ifPresent(LIST) },
  /** The ids of the requirements that it was flagged against when it was finished, or when it shipped. */
  openRechecks: { key: "open_rechecks", type: ifPresent(LIST) },
} as const satisfies PropertyTable;

/** Other words by which recall finds the note. */
const KEYWORDS = { key: "keywords", type: JOINED_TEXT } as const;

export const REQUIREMENT_PROPERTIES = {
  kind: { key: "kind", type: withDefault(oneOf(kindWords), "FR") },
  status: { key: "status", type: withDefault(oneOf(requirementStatusWords), "active") },
  targets: { key: "applies_to", type: LINKS },
  supersedes: { key: "supersedes", type: LINKS },
  files: { key: "files", type: GLOBS },
  /** Regular expressions that no added line may match. */
  forbid: { key: "forbid", type: CODE_LINES },
  /** Its `files` may not change. */
  readOnly: { key: "read_only", type: FLAG },
  /** Commands that must pass for the work that it binds. */
  verify: { key: "verify", type: CODE_LINES },
  /** False for a rule that no test could name. */
  testable: { key: "testable", type: FLAG_ON_BY_DEFAULT },
  keywords: KEYWORDS,
} as const satisfies PropertyTable;

export const LESSON_PROPERTIES = {
  targets: { key: "applies_to", type: LINKS },
  files: { key: "files", type: GLOBS },
  keywords: KEYWORDS,
} as const satisfies PropertyTable;

export const PROPOSAL_PROPERTIES = {
  status: { key: "status", type: withDefault(oneOf(proposalStatusWords), "proposed") },
  by: { key: "by", type: TEXT },
  /** What it would weaken, a sentence each. */
  weakens: { key: "weakens", type: LIST },
  /** The properties that it would change, with their old and new values. Earlier releases wrote none. */
  changes: { key: "changes", type: LIST },
  /** The ids of the notes that have those checks. */
  concerns: { key: "concerns", type: LIST },
  /** The tool that the agent called, and its input as JSON. Accepting makes that call. */
  call: { key: "call", type: TEXT },
  input: { key: "input", type: TEXT },
} as const satisfies PropertyTable;

export const RELEASE_PROPERTIES = {
  status: { key: "status", type: withDefault(oneOf(releaseStatusWords), "planned") },
  order: { key: "order", type: NUMBER },
  date: { key: "date", type: DATE },
} as const satisfies PropertyTable;

export const DOC_PROPERTIES = {
  targets: { key: "attached_to", type: LINKS },
} as const satisfies PropertyTable;

export const WORKFLOW_PROPERTIES = {
  phase: { key: "phase", type: withDefault(oneOf(phaseWords), "architecting") },
  /** Where its plan goes. */
  targets: { key: "node", type: LINKS },
  /** The nodes that it owns. Without the property, those are its targets. */
  planned: { key: "planned", type: ifPresent(LINKS) },
} as const satisfies PropertyTable;

export const PROJECT_PROPERTIES = {
  /** The code's folder, from the vault. */
  repo: { key: "repo", type: TEXT },
  /** A person accepts all work. */
  review: { key: "review", type: FLAG },
  /** Commands that must pass for every task. */
  verify: { key: "verify", type: CODE_LINES },
  /** Commands whose failure only warns. */
  knownToFail: { key: "known_to_fail", type: CODE_LINES },
  /** How long one command may run. */
  verifyMinutes: { key: "verify_minutes", type: withDefault(NUMBER, 30) },
  /** A command that readies a new worktree. */
  prepare: { key: "prepare", type: TEXT },
} as const satisfies PropertyTable;

type RowOf<Table> = Table extends PropertyTable ? Table[keyof Table] : never;
type Row = RowOf<
  | typeof NODE_PROPERTIES
  | typeof REQUIREMENT_PROPERTIES
  | typeof LESSON_PROPERTIES
  | typeof PROPOSAL_PROPERTIES
  | typeof RELEASE_PROPERTIES
  | typeof DOC_PROPERTIES
  | typeof WORKFLOW_PROPERTIES
  | typeof PROJECT_PROPERTIES
>;

/** Every key that the tools write. The last ones are read before a note's type, or its levels, are known. */
export type NoteKey =
  Row["key"] | "id" | "type" | "title" | "former_names" | "source" | "architect" | "scheme" | "levels";

/** A number, or one of a set of words, is written as it is read. */
type Written<Value> = [Value] extends [never]
  ? StoredValue
  : [Value] extends [number | undefined]
    ? number | undefined
    : [Value] extends [string | undefined]
      ? Value | undefined
      : StoredValue;

export type NoteChanges = {
  readonly [Key in NoteKey]?: Written<ReturnType<Extract<Row, { key: Key }>["type"]["read"]>>;
};

/** Refuses a misspelt key also inside a spread, where TypeScript lets one pass. */
export type OnlyNoteKeys<Changes> = Changes & Record<Exclude<keyof Changes, NoteKey>, never>;
