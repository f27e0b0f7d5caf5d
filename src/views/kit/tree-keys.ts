export interface TreeEntry<T> {
  readonly parent: T | undefined;
  /** Undefined if there is nothing to unfold. */
  readonly open: boolean | undefined;
}

/** What an arrow key, Home or End asks for in a tree. `entries` are those that show, in tree order. */
export function stepInTree<T extends TreeEntry<T>>(
  key: string,
  entries: readonly T[],
  current: T | undefined,
): { to?: T; toggle?: T } | undefined {
  const at = current ? entries.indexOf(current) : -1;
  if (key === "Home" || (!current && key.startsWith("Arrow"))) return { to: entries[0] };
  if (key === "End") return { to: entries.at(-1) };
  if (key === "ArrowUp") return { to: entries[at - 1] };
  if (key === "ArrowDown") return { to: entries[at + 1] };
  if (key === "ArrowLeft") return current?.open && current.parent ? { toggle: current } : { to: current?.parent };
  if (key !== "ArrowRight") return undefined;
  return current?.open === false ? { toggle: current } : { to: current?.open ? entries[at + 1] : undefined };
}
