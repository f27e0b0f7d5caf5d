import { memoize } from "../memoize";
import type { NodeNote } from "../note";
import { rollUp, type RollUp } from "../roll-up";
import { DEFAULT_PRIORITY, type Priority, type Status } from "../vocabulary";
import { Item, type Attachment, type Release } from "./item";
import type { Siblings } from "./order";

const NO_NODES: readonly PlanNode[] = [];

export class PlanNode extends Item<NodeNote> {
  /** The parent that the note names. It is the `parent` too, unless that would make a loop or pass the depth limit. */
  namedParent: PlanNode | undefined;
  parent: PlanNode | undefined;
  childList: Siblings<PlanNode> | undefined;
  ownRelease: Release | undefined;
  foundIn: PlanNode | undefined;
  /** The nodes that were found in this one, in no order. */
  bugs = NO_NODES;
  dependsOn = NO_NODES;
  readonly dependants: PlanNode[] = [];
  /** The requirements, lessons, documents and workflows that are attached to this node itself, in no order. */
  readonly attached: Attachment[] = [];
  /** Grows with every change to this node or to one below it. */
  subtreeVersion = 0;
  private cachedRollUp: RollUp | undefined;

  constructor(
    note: NodeNote,
    private readonly levels: readonly string[],
  ) {
    super(note);
  }

  /** In the person's order. Copy the list before changing the plan in a loop over it. */
  get children(): readonly PlanNode[] {
    return this.childList?.sorted ?? NO_NODES;
  }

  get unsortedChildren(): readonly PlanNode[] {
    return this.childList?.unsorted ?? NO_NODES;
  }

  get rollUp(): RollUp {
    return (this.cachedRollUp ??= rollUp(this));
  }

  /** The computed status. The stored one is `note.status`. */
  get status(): Status {
    return this.rollUp.status;
  }

  /** A note without a `type` is one level below its parent. */
  get level(): string {
    return this.note.level ?? levelBelow(this.levels, this.parent);
  }

  get release(): Release | undefined {
    return this.note.release === undefined ? this.parent?.release : this.ownRelease;
  }

  get priority(): Priority {
    return this.note.priority ?? this.parent?.priority ?? DEFAULT_PRIORITY;
  }

  get depth(): number {
    return this.parent ? this.parent.depth + 1 : 0;
  }

  /** Nearest first. */
  get ancestors(): PlanNode[] {
    const ancestors: PlanNode[] = [];
    for (let above = this.parent; above; above = above.parent) ancestors.push(above);
    return ancestors;
  }

  /** True for the node itself too. */
  isWithin(root: PlanNode): boolean {
    return this === root || (this.parent?.isWithin(root) ?? false);
  }

  markSubtreeChanged(): void {
    this.subtreeVersion++;
    this.cachedRollUp = undefined;
    this.parent?.markSubtreeChanged();
  }
}

/**
 * Caches `compute` for a top-level node until it, or a node below it, changes.
 * Don't use it for a lower node: what that inherits can change while its `subtreeVersion` stays.
 */
export function memoizeBySubtree<T, Args extends unknown[]>(
  compute: (root: PlanNode, ...args: Args) => T,
  isCurrent?: (cached: T, ...args: Args) => boolean,
): (root: PlanNode, ...args: Args) => T {
  return memoize((root: PlanNode) => root.subtreeVersion, compute, isCurrent);
}

export function levelBelow(levels: readonly string[], parent: PlanNode | undefined): string {
  const wanted = parent ? levels.indexOf(parent.level) + 1 : 0;
  return levels[Math.min(wanted, levels.length - 1)] ?? "task";
}

/** A child is on any lower level than its parent, and the lowest level nests in itself. */
export function fitsUnder(levels: readonly string[], level: string, parentLevel: string): boolean {
  const rank = levels.indexOf(level);
  return rank > levels.indexOf(parentLevel) || rank === levels.length - 1;
}

/** The nodes and everything below them, in tree order. */
export function subtrees(roots: readonly PlanNode[], into: PlanNode[] = []): PlanNode[] {
  for (const node of roots) {
    into.push(node);
    if (node.childList) subtrees(node.children, into);
  }
  return into;
}

/** The nodes that lie within none of the others. */
export function topmost(nodes: readonly PlanNode[]): PlanNode[] {
  const all = new Set(nodes);
  return nodes.filter((node) => !node.ancestors.some((above) => all.has(above)));
}

export function ancestorsOf(nodes: Iterable<PlanNode>): Set<PlanNode> {
  const ancestors = new Set<PlanNode>();
  for (const node of nodes)
    for (let above = node.parent; above && !ancestors.has(above); above = above.parent) ancestors.add(above);
  return ancestors;
}
