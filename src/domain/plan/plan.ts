import { Multimap } from "../multimap";
import type { Note, ProjectNote } from "../note";
import { folderOf } from "../paths";
import { SCHEME_LEVELS } from "../vocabulary";
import {
  Attachment,
  DOC,
  Item,
  RELEASE,
  REQUIREMENT,
  WORKFLOW,
  type Doc,
  type Kind,
  type Project,
  type Release,
  type Requirement,
  type Workflow,
} from "./item";
import { link, targetsOf, unlink } from "./linking";
import { keysOf, keysOfTarget, Names } from "./names";
import { PlanNode, subtrees } from "./node";
import { byOrder, byPath } from "./order";
import { Tree } from "./tree";

const BUILT_IN_LEVELS = new Set(Object.values(SCHEME_LEVELS).flat());

/**
 * One project's notes, linked. It is kept up to date note by note, so that a change costs what it touches:
 * `put` and `drop` notes, then `settle` before reading.
 */
export class Plan {
  readonly project: Project;
  readonly folder: string;
  readonly names = new Names();
  readonly tree = new Tree();
  /** Grows with every change. */
  version = 0;
  /** Grows only when parents or dependencies change in a way that could close a loop. */
  shapeVersion = 0;

  /** The ids of the notes that were seen to leave a path, which tells where a file renamed from a shell went. */
  readonly formerIds = new Map<string, string>();

  private readonly byPath = new Map<string, Item>();
  private readonly others = new Set<Item>();
  private readonly sortedOthers = new Map<Kind<Item>, Item[]>();
  private readonly referrers = new Multimap<string, Item>();
  private readonly unlinked = new Set<Item>();
  private readonly unplaced = new Set<PlanNode>();

  constructor(note: ProjectNote) {
    this.folder = folderOf(note.path);
    this.project = new Item(note);
    this.enter(this.project);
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

  get docs(): readonly Doc[] {
    return this.all(DOC, byPath);
  }

  get workflows(): readonly Workflow[] {
    return this.all(WORKFLOW, byPath);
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
    return new Set(keysOf(item.note).flatMap((key) => this.referrers.get(key)));
  }

  put(note: Note): void {
    const item = this.at(note.path);
    const belongs = this.accepts(note);
    if (!belongs || item?.note.type !== note.type) {
      this.drop(note.path);
      if (belongs) this.enter(this.itemFor(note));
      return;
    }
    const before = item.note;
    if (before.id !== note.id || before.title !== note.title || !sameList(targetsOf(before), targetsOf(note))) {
      this.unregister(item);
      item.note = note;
      this.register(item);
    }
    item.note = note;
    this.touch(item);
    if (item instanceof PlanNode) {
      item.forgetRollUp();
      const reordered = before.type === "node" && before.order !== item.note.order;
      if (reordered || before.title !== note.title) this.tree.siblingsOf(item).reorder();
    }
  }

  drop(path: string): void {
    const item = this.at(path);
    if (!item) return;
    this.touch(item);
    this.unregister(item);
    unlink(item);
    if (item.note.hasStoredId && this.referrersOf(item).size > 0) this.formerIds.set(path, item.id);
    this.byPath.delete(path);
    this.others.delete(item);
    this.unlinked.delete(item);
    if (item instanceof PlanNode) {
      if (!this.unplaced.delete(item)) this.tree.remove(item);
      this.shapeVersion++;
    }
  }

  settle(): void {
    if (this.unlinked.size === 0) return;
    const moved: PlanNode[] = [];
    for (const item of this.unlinked) {
      if (!(item instanceof PlanNode)) {
        link(item, this.names);
        continue;
      }
      const { namedParent, dependsOn } = item;
      link(item, this.names);
      const hasMoved = item.namedParent !== namedParent && !this.unplaced.has(item);
      if (hasMoved) moved.push(item);
      if (hasMoved || !sameList(dependsOn, item.dependsOn)) this.shapeVersion++;
    }
    this.tree.place([...this.unplaced], moved);
    this.unlinked.clear();
    this.unplaced.clear();
  }

  private accepts(note: Note): boolean {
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

  private enter(item: Item): void {
    this.byPath.set(item.path, item);
    if (item instanceof PlanNode) this.unplaced.add(item);
    else this.others.add(item);
    this.register(item);
    this.touch(item);
  }

  private touch(item: Item): void {
    this.version++;
    this.unlinked.add(item);
    if (!(item instanceof PlanNode)) this.sortedOthers.clear();
  }

  private register(item: Item): void {
    this.names.add(item);
    this.relinkReferrers(item);
    for (const target of targetsOf(item.note)) for (const key of keysOfTarget(target)) this.referrers.add(key, item);
  }

  private unregister(item: Item): void {
    for (const target of targetsOf(item.note)) for (const key of keysOfTarget(target)) this.referrers.delete(key, item);
    this.names.remove(item);
    this.relinkReferrers(item);
  }

  private relinkReferrers(item: Item): void {
    // During the first read everything awaits linking anyway.
    if (this.unlinked.size >= this.byPath.size - 1 && !this.unlinked.has(item)) return;
    for (const referrer of this.referrersOf(item)) this.unlinked.add(referrer);
  }

  private all<T extends Item>(kind: Kind<T>, compare: (a: T, b: T) => number): readonly T[] {
    if (!this.sortedOthers.has(kind)) this.sortedOthers.set(kind, [...this.others].filter(kind.has).sort(compare));
    return this.sortedOthers.get(kind) as T[];
  }
}

function sameList<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}

/** Keeps what `compute` found for a plan until the plan changes. */
export function perVersion<T>(
  compute: (plan: Plan) => T,
  counter: "version" | "shapeVersion" = "version",
): (plan: Plan) => T {
  const known = new WeakMap<Plan, { at: number; value: T }>();
  return (plan) => {
    let entry = known.get(plan);
    if (entry?.at !== plan[counter]) known.set(plan, (entry = { at: plan[counter], value: compute(plan) }));
    return entry.value;
  };
}

const allNodes = perVersion((plan) => subtrees(plan.roots));
