import type {
  AttachedNote,
  DocNote,
  Fault,
  LessonNote,
  Note,
  ProjectNote,
  ProposalNote,
  ReleaseNote,
  RequirementNote,
  WorkflowNote,
} from "../note";
import type { PlanNode } from "./node";

const NO_FAULTS: readonly Fault[] = [];

/** A note in its place in a plan. The object lasts while the file stays at its path; only `Plan` changes it. */
export class Item<N extends Note = Note> {
  /** Links that lead nowhere, or to more than one note. */
  linkFaults = NO_FAULTS;
  /** Another note has the same id, so the id names neither. */
  sharesId = false;

  /** Grows each time `note` is replaced. */
  version = 0;

  constructor(public note: N) {}

  get id(): string {
    return this.note.id;
  }

  get title(): string {
    return this.note.title;
  }

  get path(): string {
    return this.note.path;
  }

  /** What names this note, and no other, in an operation's input. */
  get ref(): string {
    return this.sharesId ? this.path : this.id;
  }
}

/** A note that is attached to nodes, or to the whole project. */
export class Attachment<N extends AttachedNote = AttachedNote> extends Item<N> {
  targets: readonly PlanNode[] = [];
  projectWide = false;
  supersedes: readonly Requirement[] = [];
  /** The nodes that a workflow owns, with everything below them. */
  planned: readonly PlanNode[] = [];

  /** Every node that lists it as `attached`. */
  get nodes(): Set<PlanNode> {
    return new Set([...this.targets, ...this.planned]);
  }
}

export type Project = Item<ProjectNote>;
export type Proposal = Item<ProposalNote>;
export type Release = Item<ReleaseNote>;
export type Requirement = Attachment<RequirementNote>;
export type Lesson = Attachment<LessonNote>;
/** A document or a diagram. */
export type Doc = Attachment<DocNote>;
export type Workflow = Attachment<WorkflowNote>;

/** Narrows items to one kind, and names the kind in messages. */
export interface Kind<T extends Item> {
  readonly noun: string;
  readonly has: (item: Item) => item is T;
}

function kind<T extends Item>(noun: string, ...types: Note["type"][]): Kind<T> {
  return { noun, has: (item): item is T => types.includes(item.note.type) };
}

export const NODE = kind<PlanNode>("node", "node");
export const NODE_OR_PROJECT = kind<PlanNode | Project>("node", "node", "project");
export const RELEASE = kind<Release>("release", "release");
export const REQUIREMENT = kind<Requirement>("requirement", "requirement");
export const LESSON = kind<Lesson>("lesson", "lesson");
export const PROPOSAL = kind<Proposal>("proposal", "proposal");
export const DOC = kind<Doc>("document", "doc", "diagram");
export const WORKFLOW = kind<Workflow>("workflow", "workflow");
export const UNREADABLE = kind<Item>("note", "unreadable");
export const ANY_NOTE = kind<Item>(
  "note",
  "node",
  "release",
  "requirement",
  "lesson",
  "proposal",
  "doc",
  "diagram",
  "workflow",
  "project",
);

export function labelOf(item: Item): string {
  return `${item.title} (${item.ref})`;
}
