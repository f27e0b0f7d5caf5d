import type { Core } from "cytoscape";
import type { Point } from "../input/drag-preview";
import { boundsOf, centreOf, distance } from "./geometry";
import { zoomBy } from "./pan-zoom";

/**
 * Pans and zooms by wheel and touch, like Obsidian's canvas. Cytoscape's own handlers miss events over the cards.
 * Inside a note, the plain wheel is left to scroll the note.
 */
export function watchGestures(area: HTMLElement, graph: Core, isEmbedded: boolean): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true, passive: false };
  const fingers = new Map<number, Point>();

  const onWheel = (event: WheelEvent): void => {
    event.stopPropagation();
    const isZoom = event.ctrlKey || event.metaKey;
    if (isEmbedded && !isZoom && !event.shiftKey && Math.abs(event.deltaY) > Math.abs(event.deltaX)) return;
    event.preventDefault();
    const { deltaX, deltaY } = event;
    if (isZoom) zoomBy(graph, 2 ** (-Math.max(-30, Math.min(30, deltaY)) / 100), event);
    else graph.panBy(event.shiftKey ? { x: -(deltaX || deltaY), y: 0 } : { x: -deltaX, y: -deltaY });
  };
  const onPress = ({ pointerType, pointerId, isPrimary, x, y }: PointerEvent): void => {
    if (isPrimary) fingers.clear();
    if (pointerType === "touch") fingers.set(pointerId, { x, y });
  };
  const onMove = ({ pointerId, x, y }: PointerEvent): void => {
    if (!fingers.has(pointerId) || area.parentElement?.querySelector(":scope > .va-drag-preview")) return;
    const before = spanOf(fingers);
    const after = spanOf(fingers.set(pointerId, { x, y }));
    graph.panBy({ x: after.centre.x - before.centre.x, y: after.centre.y - before.centre.y });
    if (before.size > 0 && after.size > 0) zoomBy(graph, after.size / before.size, after.centre);
  };
  area.addEventListener("wheel", onWheel, options);
  area.addEventListener("pointerdown", onPress, options);
  area.addEventListener("pointermove", onMove, options);
  area.addEventListener("pointerup", ({ pointerId }) => fingers.delete(pointerId), options);
  // Hides touches from cytoscape, which would pan a second time and suppress the click that follows a tap.
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    graph.container()?.parentElement?.addEventListener(type, (event) => event.stopPropagation(), options);
  }
  return () => listening.abort();
}

function spanOf(fingers: ReadonlyMap<number, Point>): { centre: Point; size: number } {
  const bounds = boundsOf(fingers.values());
  const centre = centreOf(bounds);
  return { centre, size: distance(bounds, centre) };
}
