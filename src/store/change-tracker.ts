import { groupBy } from "../domain/multimap";
import type { NodeNote } from "../domain/note";
import type { Named } from "../domain/phrase";
import { Item, NODE } from "../domain/plan/item";
import { PlanNode } from "../domain/plan/node";
import { Plan } from "../domain/plan/plan";
import { flagsOn, isFinished } from "../domain/recheck";
import type { SideEffect } from "../domain/side-effects";
import type { Status } from "../domain/vocabulary";

const MAX_NAMED = 10;
const TITLE_CHARS = 120;
const VALUE_CHARS = 600;

/** A node as it was before the change. */
export interface NodeSnapshot {
  readonly note: NodeNote;
  readonly status: Status;
  readonly release: string | undefined;
  readonly level: string;
  readonly isNew: boolean;
  readonly isLeaf: boolean;
  readonly isTask: boolean;
  readonly isFinished: boolean;
  /** Its own status, which is updated here when the life cycle changes it. */
  own: Status;
  /** What the caller asked to change, and so is no side effect. */
  readonly requested: Set<Aspect>;
  wasFlagged?: boolean;
}

export type Aspect = "status" | "release" | "level" | "flags";

/** Finds a change's side effects by comparing nodes before and after it, so that no operation has to list them. */
export class ChangeTracker {
  /** By `Item.ref`, which outlasts a rename. */
  readonly snapshots = new Map<string, NodeSnapshot>();
  private readonly reported: { kind: SideEffect["kind"]; note: Named; value?: string }[] = [];

  /** Takes a snapshot of the node and its ancestors. Call it before editing the node or its children. */
  observe(node: PlanNode, isNew = false): NodeSnapshot {
    const known = this.snapshots.get(node.ref);
    if (known) return known;
    const { note, status, level, release, rollUp } = node;
    const snapshot = {
      note,
      status,
      level,
      release: release?.ref,
      isNew,
      isLeaf: rollUp.isLeaf,
      isTask: rollUp.isTask,
      isFinished: isFinished(node),
      own: rollUp.own,
      requested: new Set<Aspect>(),
    };
    this.snapshots.set(node.ref, snapshot);
    if (node.parent) this.observe(node.parent);
    return snapshot;
  }

  /** Call before a change that may alter which requirements bind these nodes. */
  observeFlags(plan: Plan, nodes: readonly PlanNode[]): void {
    for (const node of nodes) if (node.note.heldTo) this.observe(node).wasFlagged ??= flagsOn(plan, node).length > 0;
  }

  markRequested(node: PlanNode, aspect: Aspect): void {
    this.observe(node).requested.add(aspect);
  }

  /** Records a side effect that comparing nodes would not find. */
  report(kind: SideEffect["kind"], { ref, title }: Pick<Item, "ref" | "title">, value?: string): void {
    this.reported.push({ kind, note: { id: ref, title }, value });
  }

  /** The nodes that are still there, each with how it was. */
  observed(plan: Plan): [PlanNode, NodeSnapshot][] {
    return [...this.snapshots].flatMap(([ref, snapshot]) => {
      const node = plan.byRef(ref);
      return node && NODE.has(node) ? [[node, snapshot] as [PlanNode, NodeSnapshot]] : [];
    });
  }

  /** Once the change is complete. */
  sideEffects(plan: Plan): SideEffect[] {
    for (const [node, before] of this.observed(plan)) if (!before.isNew) this.compare(plan, node, before);
    const groups = groupBy(this.reported, ({ kind, value }) => `${kind} ${value}`);
    return [...groups.values()].map((group) => {
      const { kind, value } = group[0]!;
      const notes = group.slice(0, MAX_NAMED).map(({ note }) => ({ ...note, title: note.title.slice(0, TITLE_CHARS) }));
      return { kind, value: value?.slice(0, VALUE_CHARS), notes, total: group.length };
    });
  }

  private compare(plan: Plan, node: PlanNode, before: NodeSnapshot): void {
    const { requested } = before;
    const { status, release, level, rollUp } = node;
    if (status !== before.status && !requested.has("status")) {
      if (status === "done") this.report("finished", node);
      else if (status === "todo" && rollUp.isTask && !rollUp.isLeaf) this.report("own-work", node);
      else this.report("status", node, status);
    }
    if (rollUp.isLeaf && !before.isLeaf && status === "todo") this.report("childless", node);
    // A release change that the node only inherits from its parent is not reported.
    const above = node.parent && this.snapshots.get(node.parent.ref);
    const follows = above !== undefined && above.release === before.release && node.parent?.release === release;
    if (release?.ref !== before.release && !requested.has("release") && !follows)
      this.report("release", node, release?.title);
    if (level !== before.level && !requested.has("level")) this.report("level", node, level);
    if (
      before.wasFlagged !== undefined &&
      !requested.has("flags") &&
      before.wasFlagged !== flagsOn(plan, node).length > 0
    ) {
      this.report(before.wasFlagged ? "unflagged" : "flagged", node);
    }
  }
}
