import type { Keys } from "./keys";

export interface TreeEntry<T> {
  readonly parent: T | undefined;
  /** Undefined if there is nothing to unfold. */
  readonly open: boolean | undefined;
}

/** The keys of an ARIA tree. `entries` are those that show, in tree order; the first can't be folded. */
export function treeKeys<T extends TreeEntry<T>>(
  entries: readonly T[],
  current: T | undefined,
  goTo: (entry: T) => unknown,
  toggle: (entry: T) => unknown,
): Keys {
  const at = current ? entries.indexOf(current) : -1;
  const to = (entry: T | undefined) => () => entry && goTo(entry);
  const fold = current?.parent && current.open !== undefined ? () => toggle(current) : undefined;
  const next = entries[at + 1];
  return {
    Home: to(entries[0]),
    End: to(entries.at(-1)),
    ArrowUp: to(entries[Math.max(0, at - 1)]),
    ArrowDown: to(next),
    ArrowLeft: (current?.open && fold) || to(current?.parent),
    ArrowRight: current?.open === false ? () => toggle(current) : to(next?.parent === current ? next : undefined),
    " ": fold,
  };
}
