import type { Core } from "cytoscape";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import type { ViewProps } from "../view";
import { matcherFor } from "./filter";
import { bottomOf, centreOf, expandRect, overlaps, rightOf, type Rect } from "./geometry";
import { fit, MARGIN, visibleArea } from "./pan-zoom";
import type { Scene } from "./scene";
import type { CanvasState } from "./use-visible-tree";

/** The lowest zoom that a view opens at. It is lower in a note, where there is less room and the wheel doesn't pan. */
const READABLE_ZOOM = { alone: 0.8, embedded: 0.6 };

/** Shows the top of the scene, or the current work if the top is mostly finished. */
export function showInitialViewport(graph: Core, scene: Scene, { plan, state }: ViewProps<CanvasState>): void {
  const minZoom = state.embedded ? READABLE_ZOOM.embedded : READABLE_ZOOM.alone;
  const whole = expandRect(scene.bounds, MARGIN);
  const [across, down] = [graph.width() / whole.width, graph.height() / whole.height];
  // Zooms out only if the scene's whole width or height then fits.
  const zoom = [Math.min(across, down), across, down].find((each) => each >= minZoom) ?? 1;
  fit(graph, scene, Math.min(1, zoom));
  if (matcherFor(state)) return;

  const area = visibleArea(graph);
  const visibleNodes = scene.boxes.filter((box) => overlaps(box, area)).flatMap(({ node }) => node ?? []);
  const [box] = nodesToOpenAt(plan, scene.root.node, visibleNodes).flatMap(({ ref }) => scene.byKey.get(ref) ?? []);
  if (box) panTo(graph, box, whole);
}

/** Pans along each axis on which `box` is off the screen, but not past the edge of `whole`. */
function panTo(graph: Core, box: Rect, whole: Rect): void {
  const area = visibleArea(graph);
  const within = (low: number, at: number, high: number): number => Math.max(low, Math.min(at, high));
  const isBeside = box.x < area.x || rightOf(box) > rightOf(area);
  const isBeyond = box.y < area.y || bottomOf(box) > bottomOf(area);
  const x = isBeside ? within(whole.x, centreOf(box).x - area.width / 2, rightOf(whole) - area.width) : area.x;
  const y = isBeyond ? within(whole.y, box.y - area.height / 4, bottomOf(whole) - area.height) : area.y;
  graph.pan({ x: Math.round(-x * graph.zoom()), y: Math.round(-y * graph.zoom()) });
}
