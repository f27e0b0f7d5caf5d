import { useCallback } from "preact/hooks";
import { showDragPreview, type Draggable, type DragPreview } from "./drag-preview";
import { useLatest } from "./use-latest";

/** How many pixels the pointer must move before a press becomes a drag, or for a finger a scroll. */
const DRAG_THRESHOLD = 6;
const LONG_PRESS_MS = 300;

type FindDraggable = (target: Element) => Draggable | undefined;

/**
 * Returns a `ref` for an element whose descendants can be dragged. On a touch screen a drag starts with a long press,
 * so that swiping still scrolls. A long press without moving opens the context menu.
 */
export function useDrag(findDraggable: FindDraggable): (area: HTMLElement | null) => (() => void) | undefined {
  const latest = useLatest(findDraggable);
  return useCallback((area) => (area ? watchPresses(area, (target) => latest()(target)) : undefined), []);
}

function watchPresses(area: HTMLElement, findDraggable: FindDraggable): () => void {
  let cancel: (() => void) | undefined;
  const onPress = (press: PointerEvent): void => {
    cancel?.();
    const draggable = press.button === 0 && press.isPrimary ? findDraggable(press.target as Element) : undefined;
    cancel = draggable && trackDrag(area, press, draggable);
  };
  // A browser lets us prevent scrolling only if a non-passive listener existed before the touch began.
  const noOpTouchListener = (): void => {};
  area.addEventListener("pointerdown", onPress);
  area.addEventListener("touchmove", noOpTouchListener, { passive: false });
  return () => {
    cancel?.();
    area.removeEventListener("pointerdown", onPress);
    area.removeEventListener("touchmove", noOpTouchListener);
  };
}

function trackDrag(area: HTMLElement, press: PointerEvent, draggable: Draggable): () => void {
  const win = area.ownerDocument.defaultView as Window;
  const target = press.target as HTMLElement;
  const isTouch = press.pointerType === "touch";
  const listeners = new AbortController();
  const options = { signal: listeners.signal, capture: true, passive: false };
  let preview: DragPreview | undefined;
  let hasMoved = false;
  let isCancelled = false;

  const longPressTimer = isTouch
    ? win.setTimeout(() => (preview = showDragPreview(area, draggable, press)), LONG_PRESS_MS)
    : undefined;
  const end = (): void => {
    win.clearTimeout(longPressTimer);
    preview?.clear();
    listeners.abort();
  };
  const onMove = (event: PointerEvent): void => {
    hasMoved ||= Math.hypot(event.x - press.x, event.y - press.y) > DRAG_THRESHOLD;
    if (!hasMoved || isCancelled) return;
    if (isTouch && !preview) return end();
    (preview ??= showDragPreview(area, draggable, press)).moveTo(event);
  };
  const onRelease = ({ clientX, clientY }: PointerEvent): void => {
    const drop = isCancelled ? undefined : preview?.drop();
    end();
    if (!preview) return;
    // Suppresses the click that follows the release. For a touch, the browser makes that click from `touchend`.
    if (isTouch) target.addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), { once: true });
    else win.addEventListener("click", stopEvent, { capture: true, once: true });
    win.setTimeout(() => win.removeEventListener("click", stopEvent, true));
    if (hasMoved) void drop?.run();
    else target.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true, clientX, clientY }));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !preview) return;
    stopEvent(event);
    isCancelled = true;
    preview.clear();
  };
  win.addEventListener("pointermove", onMove, options);
  win.addEventListener("pointerup", onRelease, options);
  win.addEventListener("pointercancel", end, options);
  win.addEventListener("keydown", onKey, options);
  win.addEventListener("contextmenu", (event) => (isTouch ? stopEvent(event) : end()), options);
  // Listens on the target, which keeps getting touch events even after a virtual list has removed it.
  target.addEventListener("touchmove", (event) => preview && stopEvent(event), options);
  return end;
}

function stopEvent(event: Event): void {
  if (event.cancelable) event.preventDefault();
  event.stopPropagation();
}
