import { memoize } from "../memoize";
import { sameList } from "../multimap";
import type { Note, ProjectNote } from "../note";
import { folderOf } from "../paths";
import { SCHEME_LEVELS } from "../vocabulary";
import { WorkflowFiles, type WorkflowFile } from "../workflow/files";
import {
  Attachment,
  DOC,
  Item,
  LESSON,
  PROPOSAL,
  RELEASE,
  REQUIREMENT,
  UNREADABLE,
  WORKFLOW,
  type Doc,
  type Kind,
  type Lesson,
  type Project,
  type Proposal,
  type Release,
  type Requirement,
  type Workflow,
} from "./item";
import { link, targetsOf, unlink } from "./linking";
import { Names } from "./names";
import { PlanNode, subtrees } from "./node";
import { byOrder, byPath } from "./order";
import { Referrers } from "./referrers";
import { Tree } from "./tree";

const BUILT_IN_LEVELS = new Set(Object.values(SCHEME_LEVELS).flat());

/**
 * One project's notes, linked. It is kept up to date note by note, so that a change costs what it touches: `put` and
 * `drop` notes, then `relink` before reading.
 */
export class Plan {
  readonly project: Project;
  readonly folder: string;
  readonly names = new Names(() => this.folder);
  readonly tree = new Tree();
  readonly workflowFiles = new WorkflowFiles();
  /** Grows with every change. */
  version = 0;
  /** Grows only when parents or dependencies change in a way that could close a loop. */
  shapeVersion = 0;
  /** Grows only when a note that is not a node changes, such as a release or a workflow. */
  nonNodeVersion = 0;

  /** The ids of removed notes, by path. Repairs use them to find a file that was renamed from a shell. */
  readonly formerIds = new Map<string, string>();

  /** Every note that may have a problem. `problemsOf` removes the nodes that it finds valid. */
  readonly needsValidation = new Set<Item>();

  private readonly byPath = new Map<string, Item>();
  private readonly others = new Set<Item>();
  private readonly sortedOthers = new Map<Kind<Item>, Item[]>();
  private readonly referrers = new Referrers(() => this.items());
  /** Some link has failed to resolve, so any new name may be its target. */
  private hasDanglingLinks = false;
  private readonly unlinked = new Set<Item>();
  private readonly notYetInTree = new Set<PlanNode>();

  constructor(
    note: ProjectNote,
    /** The files of a name in the whole vault, which a requirement's text may link to. */
    readonly pathsNamed: (name: string) => readonly string[],
  ) {
    this.folder = folderOf(note.path);
    this.project = new Item(note);
    this.add(this.project);
  }

  get levels(): readonly string[] {
    return this.project.note.levels;
  }

  get roots(): readonly PlanNode[] {
    return this.tree.roots.sorted;
  }

  get nodeCount(): number {
    return this.byPath.size - this.others.size;
  }

  /** Every node, in tree order. */
  get nodes(): readonly PlanNode[] {
    return allNodes(this);
  }

  get releases(): readonly Release[] {
    return this.all(RELEASE, byOrder);
  }

  get requirements(): readonly Requirement[] {
    return this.all(REQUIREMENT, byPath);
  }

  /** Those that wait for a person. */
  get proposals(): readonly Proposal[] {
    return this.all(PROPOSAL, byPath).filter(({ note }) => note.status === "proposed");
  }

  get lessons(): readonly Lesson[] {
    return this.all(LESSON, byPath);
  }

  get docs(): readonly Doc[] {
    return this.all(DOC, byPath);
  }

  get workflows(): readonly Workflow[] {
    return this.all(WORKFLOW, byPath);
  }

  /** The notes that are left out, since it is not known what they are. */
  get unreadable(): readonly Item[] {
    return this.all(UNREADABLE, byPath);
  }

  /** Every note of the plan, in no order. */
  items(): Iterable<Item> {
    return this.byPath.values();
  }

  at(path: string): Item | undefined {
    return this.byPath.get(path);
  }

  /** The item that an `Item.ref` stands for. */
  byRef(ref: string): Item | undefined {
    return this.at(ref) ?? this.names.withId(ref).sort(byPath)[0];
  }

  /** The notes with a link that could mean this one. */
  referrersOf(item: Item): Set<Item> {
    return this.referrers.of(item);
  }

  put(note: Note): void {
    const item = this.at(note.path);
    const belongs = this.accepts(note);
    if (!belongs || item?.note.type !== note.type) {
      this.drop(note.path);
      if (belongs) this.add(this.itemFor(note));
      return;
    }
    const before = item.note;
    const isRenamed =
      before.id !== note.id || before.title !== note.title || !sameList(before.formerNames, note.formerNames);
    const isRelinked = !sameList(targetsOf(before), targetsOf(note));
    if (isRenamed) this.removeNames(item);
    if (isRelinked) this.referrers.remove(item);
    item.note = note;
    item.version++;
    if (isRelinked) this.referrers.add(item);
    if (isRenamed) this.addNames(item);
    this.markChanged(item);
    if (item instanceof PlanNode && before.type === "node") {
      if (isRenamed || before.order !== item.note.order) this.tree.siblingsOf(item).reorder();
      if (before.level !== item.note.level) this.markForValidation([item]);
    }
  }

  setWorkflowFile(path: string, file: WorkflowFile | undefined): void {
    this.workflowFiles.set(path, file);
    this.version++;
  }

  drop(path: string): void {
    const item = this.at(path);
    if (!item) return;
    this.markChanged(item);
    this.removeNames(item);
    this.referrers.remove(item);
    unlink(item);
    if (item.note.hasStoredId && this.referrersOf(item).size > 0) this.formerIds.set(path, item.id);
    this.byPath.delete(path);
    this.others.delete(item);
    this.unlinked.delete(item);
    this.needsValidation.delete(item);
    if (item instanceof PlanNode) {
      if (!this.notYetInTree.delete(item)) this.tree.remove(item);
      this.shapeVersion++;
    }
  }

  relink(): void {
    if (this.unlinked.size === 0) return;
    const moved: PlanNode[] = [];
    for (const item of this.unlinked) {
      const { namedParent, dependsOn = [] } = item as Partial<PlanNode>;
      if (!link(item, this.names)) this.hasDanglingLinks = true;
      this.needsValidation.add(item);
      if (!(item instanceof PlanNode)) {
        // It may hang on other nodes now.
        this.nonNodeVersion++;
        continue;
      }
      item.markSubtreeChanged();
      const hasMoved = item.namedParent !== namedParent && !this.notYetInTree.has(item);
      if (hasMoved) moved.push(item);
      if (hasMoved || !sameList(dependsOn, item.dependsOn)) this.shapeVersion++;
    }
    if (moved.length > 0) this.markForValidation([...moved, ...this.tree.misplaced.keys()]);
    this.tree.place([...this.notYetInTree], moved);
    this.unlinked.clear();
    this.notYetInTree.clear();
  }

  /** Whether a note belongs to the plan. A person's own note, such as `type: meeting`, does not. */
  accepts(note: Note): boolean {
    if (note.type !== "node" || note.parent !== undefined) return true;
    // A level of another scheme is kept and reported, so that changing the scheme hides nothing.
    const { level = "" } = note;
    return (
      this.levels.includes(level) || BUILT_IN_LEVELS.has(level) || note.faults.some((f) => f.property === "parent")
    );
  }

  private itemFor(note: Note): Item {
    if (note.type === "node") return new PlanNode(note, this.levels);
    return "targets" in note ? new Attachment(note) : new Item(note);
  }

  private add(item: Item): void {
    this.byPath.set(item.path, item);
    if (item instanceof PlanNode) this.notYetInTree.add(item);
    else this.others.add(item);
    this.referrers.add(item);
    this.addNames(item);
    this.markChanged(item);
  }

  private markChanged(item: Item): void {
    this.version++;
    this.unlinked.add(item);
    if (item instanceof PlanNode) return;
    this.nonNodeVersion++;
    this.sortedOthers.clear();
  }

  private addNames(item: Item): void {
    const affectsLinks = this.names.add(item);
    if (affectsLinks || this.hasDanglingLinks) this.relinkAround(item);
  }

  private removeNames(item: Item): void {
    this.names.remove(item);
    this.relinkAround(item);
  }

  private relinkAround(item: Item): void {
    // During the first read every other item is already waiting to be linked, so there is nothing to add.
    if (this.unlinked.size >= this.byPath.size - 1 && !this.unlinked.has(item)) return;
    for (const other of [...this.referrersOf(item), ...this.names.withId(item.id)]) this.unlinked.add(other);
  }

  /** A node's level and depth affect the validity of its whole subtree. */
  private markForValidation(roots: readonly PlanNode[]): void {
    for (const node of subtrees(roots)) this.needsValidation.add(node);
  }

  private all<T extends Item>(kind: Kind<T>, compare: (a: T, b: T) => number): readonly T[] {
    if (!this.sortedOthers.has(kind)) this.sortedOthers.set(kind, [...this.others].filter(kind.has).sort(compare));
    return this.sortedOthers.get(kind) as T[];
  }
}

/** Caches `compute` for a plan until the plan changes. */
export function memoizeByVersion<T>(
  compute: (plan: Plan) => T,
  counter: "version" | "shapeVersion" | "nonNodeVersion" = "version",
): (plan: Plan) => T {
  return memoize((plan: Plan) => plan[counter], compute);
}

const allNodes = memoizeByVersion((plan) => subtrees(plan.roots));
