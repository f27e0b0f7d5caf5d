import { useCallback } from "preact/hooks";
import { showDragPreview, type Draggable, type DragPreview } from "./drag-preview";
import { useLatest } from "./use-latest";

/** How far a press may wander before it is a drag, or for a finger a scroll. */
const DRAG_THRESHOLD = 6;
const LONG_PRESS_MS = 300;

type FindDraggable = (target: Element) => Draggable | undefined;

/**
 * Answers with the `ref` for an element inside which things can be dragged. `grab` says what a press takes hold of.
 * A finger has to rest first, so that swiping still scrolls; lifted again without moving, it asks for the menu.
 */
export function useDrag(grab: FindDraggable): (area: HTMLElement | null) => (() => void) | undefined {
  const latest = useLatest(grab);
  return useCallback((area) => (area ? watchPresses(area, (target) => latest()(target)) : undefined), []);
}

function watchPresses(area: HTMLElement, grab: FindDraggable): () => void {
  let cancel: (() => void) | undefined;
  const onPress = (press: PointerEvent): void => {
    cancel?.();
    const dragged = press.button === 0 && press.isPrimary ? grab(press.target as Element) : undefined;
    cancel = dragged && trackDrag(area, press, dragged);
  };
  // A browser lets a touch be kept from scrolling only if such a listener was there before the touch began.
  const allowHold = (): void => {};
  area.addEventListener("pointerdown", onPress);
  area.addEventListener("touchmove", allowHold, { passive: false });
  return () => {
    cancel?.();
    area.removeEventListener("pointerdown", onPress);
    area.removeEventListener("touchmove", allowHold);
  };
}

function trackDrag(area: HTMLElement, press: PointerEvent, dragged: Draggable): () => void {
  const win = area.ownerDocument.defaultView as Window;
  const target = press.target as HTMLElement;
  const isTouch = press.pointerType === "touch";
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true, passive: false };
  let lifted: DragPreview | undefined;
  let hasMoved = false;
  let isCancelled = false;

  const hold = isTouch
    ? win.setTimeout(() => (lifted = showDragPreview(area, dragged, press)), LONG_PRESS_MS)
    : undefined;
  const end = (): void => {
    win.clearTimeout(hold);
    lifted?.clear();
    listening.abort();
  };
  const onMove = (event: PointerEvent): void => {
    hasMoved ||= Math.hypot(event.x - press.x, event.y - press.y) > DRAG_THRESHOLD;
    if (!hasMoved || isCancelled) return;
    if (isTouch && !lifted) return end();
    (lifted ??= showDragPreview(area, dragged, press)).moveTo(event);
  };
  const onRelease = ({ clientX, clientY }: PointerEvent): void => {
    const drop = isCancelled ? undefined : lifted?.drop();
    end();
    if (!lifted) return;
    // The click that follows a release is not meant as one. A touch makes its click from `touchend`.
    if (isTouch) target.addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), { once: true });
    else win.addEventListener("click", swallow, { capture: true, once: true });
    win.setTimeout(() => win.removeEventListener("click", swallow, true));
    if (hasMoved) void drop?.run();
    else target.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true, clientX, clientY }));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !lifted) return;
    swallow(event);
    isCancelled = true;
    lifted.clear();
  };
  win.addEventListener("pointermove", onMove, options);
  win.addEventListener("pointerup", onRelease, options);
  win.addEventListener("pointercancel", end, options);
  win.addEventListener("keydown", onKey, options);
  win.addEventListener("contextmenu", (event) => (isTouch ? swallow(event) : end()), options);
  // On the target, which goes on getting the touch even after a virtual list has dropped it.
  target.addEventListener("touchmove", (event) => lifted && swallow(event), options);
  return end;
}

function swallow(event: Event): void {
  if (event.cancelable) event.preventDefault();
  event.stopPropagation();
}
