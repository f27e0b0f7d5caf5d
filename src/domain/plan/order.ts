interface Titled {
  readonly title: string;
  readonly path: string;
}

interface Ordered extends Titled {
  readonly note: { readonly order: number | undefined };
}

let collator: Intl.Collator | undefined;

/** "Step 2" before "Step 10", and the same on every machine. */
export function byTitle(a: Titled, b: Titled): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a.title, b.title) || byPath(a, b);
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0;
}

/**
 * Puts an original before its copies, whose names are longer. It is also how Obsidian chooses among files of one name.
 */
export function byShortestPath(a: { path: string }, b: { path: string }): number {
  return a.path.length - b.path.length || byPath(a, b);
}

/** Notes without an `order` follow their ordered siblings, by title. */
export function byOrder(a: Ordered, b: Ordered): number {
  return (a.note.order ?? Infinity) - (b.note.order ?? Infinity) || byTitle(a, b);
}

/**
 * The `order` values that put `count` notes at `index` among sorted `siblings`.
 * Siblings are `renumbered` only if those before the index have no order, or leave no gap.
 */
export function ordersToPlace<T extends Ordered>(
  siblings: readonly T[],
  index: number,
  count: number,
): { orders: number[]; renumbered: Map<T, number> } {
  const low = index === 0 ? undefined : siblings[index - 1]?.note.order;
  const high = siblings[index]?.note.order;
  const orders = Array.from({ length: count }, (_, at) => {
    if (low === undefined) return (high ?? count + 1) - count + at;
    return high === undefined ? Math.floor(low) + 1 + at : low + ((high - low) * (at + 1)) / (count + 1);
  });
  // In a very small gap, rounding makes neighbours equal.
  const areDistinct = orders.every((order, at) => order !== (orders[at - 1] ?? low) && order !== high);
  if ((index === 0 || low !== undefined) && areDistinct) return { orders, renumbered: new Map() };

  const renumbered = new Map<T, number>();
  siblings.forEach((sibling, at) => {
    const wanted = at < index ? at + 1 : at + 1 + count;
    if ((at < index || sibling.note.order !== undefined) && sibling.note.order !== wanted) {
      renumbered.set(sibling, wanted);
    }
  });
  return { orders: orders.map((_, at) => index + 1 + at), renumbered };
}

/** The `order` that puts a new note after its ordered siblings, without touching any of them. */
export function orderAfter(siblings: readonly Ordered[]): number {
  return Math.floor(siblings.findLast((sibling) => sibling.note.order !== undefined)?.note.order ?? 0) + 1;
}

/** The children of one parent, sorted only when someone asks for their order. */
export class Siblings<T extends Ordered> {
  private list: T[] = [];
  /** Taken out of `list` at its next use, so that removing thousands of siblings takes one pass. */
  private removed: Set<T> | undefined;
  private inOrder = true;

  get unsorted(): T[] {
    const { removed } = this;
    if (removed) this.list = this.list.filter((node) => !removed.has(node));
    this.removed = undefined;
    return this.list;
  }

  get sorted(): readonly T[] {
    if (!this.inOrder) this.unsorted.sort(byOrder);
    this.inOrder = true;
    return this.unsorted;
  }

  add(node: T): void {
    const last = this.unsorted.at(-1);
    if (last && !((last.note.order ?? Infinity) < (node.note.order ?? -Infinity))) this.inOrder = false;
    this.unsorted.push(node);
  }

  remove(node: T): void {
    (this.removed ??= new Set()).add(node);
  }

  reorder(): void {
    this.inOrder = false;
  }
}
