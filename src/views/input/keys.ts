import type { Point } from "./drag-preview";

/** Handlers by key name, such as "Alt+ArrowUp". A key without a handler is left to the host. */
export type KeyBindings = Record<string, (() => unknown) | undefined>;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const ZOOM_STEP = 1.25;

export function zoomKeys(zoomBy: (factor: number) => unknown, fit: () => unknown): KeyBindings {
  const zoomIn = (): unknown => zoomBy(ZOOM_STEP);
  return { "+": zoomIn, "=": zoomIn, "-": () => zoomBy(1 / ZOOM_STEP), "0": fit };
}

export function keyNameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Shift is ignored for characters, because keyboard layouts differ in which characters need it.
  const isShifted = shiftKey && key.length > 1;
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", isShifted && "Shift", key].filter(Boolean).join("+");
}

/** A `keydown` handler for a list whose container has the focus. It ignores keys pressed on a button inside. */
export function onKeys(keysIn: (list: Element) => KeyBindings): (event: KeyboardEvent) => void {
  return (event) => {
    const action = event.target === event.currentTarget && keysIn(event.target as Element)[keyNameOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  };
}

export interface TreeEntry<T> {
  readonly parent: T | undefined;
  /** Undefined if there is nothing to unfold. */
  readonly open: boolean | undefined;
}

/** The key bindings of an ARIA tree. `entries` are the visible ones, in tree order. The first can't be folded. */
export function treeKeys<T extends TreeEntry<T>>(
  entries: readonly T[],
  current: T | undefined,
  goTo: (entry: T) => unknown,
  toggle: (entry: T) => unknown,
): KeyBindings {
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
