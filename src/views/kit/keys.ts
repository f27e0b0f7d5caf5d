import type { Point } from "./lifted";

/** By the name of a key, such as "Alt+ArrowUp". A key without an entry is left to the host. */
export type Keys = Record<string, (() => unknown) | undefined>;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const ZOOM_STEP = 1.25;

export function zoomKeys(zoomBy: (factor: number) => unknown, fit: () => unknown): Keys {
  const zoomIn = (): unknown => zoomBy(ZOOM_STEP);
  return { "+": zoomIn, "=": zoomIn, "-": () => zoomBy(1 / ZOOM_STEP), "0": fit };
}

export function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Which characters need Shift differs between keyboards.
  const isShifted = shiftKey && key.length > 1;
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", isShifted && "Shift", key].filter(Boolean).join("+");
}

/** The key handler of a list that keeps the focus itself. Keys on a button inside it stay the button's. */
export function onKeys(keysIn: (list: Element) => Keys): (event: KeyboardEvent) => void {
  return (event) => {
    const action = event.target === event.currentTarget && keysIn(event.target as Element)[nameOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  };
}
