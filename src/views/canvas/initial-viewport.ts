import type { Core } from "cytoscape";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import type { ViewProps } from "../view";
import { matcherFor } from "./filter";
import { bottomOf, centreOf, expandRect, overlaps, rightOf, type Rect } from "./geometry";
import { fit, MARGIN, visibleArea } from "./pan-zoom";
import type { Scene } from "./scene";
import type { CanvasState } from "./use-visible-tree";

/** A view opens no smaller than this, however large the plan. A note leaves less room, and its wheel does not pan. */
const READABLE_ZOOM = { alone: 0.8, embedded: 0.6 };

/** The top of the scene, or the work in hand if the top is mostly finished. */
export function showInitialViewport(graph: Core, scene: Scene, { plan, state }: ViewProps<CanvasState>): void {
  const least = state.embedded ? READABLE_ZOOM.embedded : READABLE_ZOOM.alone;
  const whole = expandRect(scene.bounds, MARGIN);
  const [across, down] = [graph.width() / whole.width, graph.height() / whole.height];
  // Shrinking is worth it only if it brings one whole side into view.
  const zoom = [Math.min(across, down), across, down].find((each) => each >= least) ?? 1;
  fit(graph, scene, Math.min(1, zoom));
  if (matcherFor(state)) return;

  const area = visibleArea(graph);
  const inSight = scene.boxes.filter((box) => overlaps(box, area)).flatMap(({ node }) => node ?? []);
  const [box] = nodesToOpenAt(plan, scene.root.node, inSight).flatMap(({ ref }) => scene.byKey.get(ref) ?? []);
  if (box) panTo(graph, box, whole);
}

/** Along each axis on which `box` is out of sight, and no further than the edge of `whole`. */
function panTo(graph: Core, box: Rect, whole: Rect): void {
  const area = visibleArea(graph);
  const within = (low: number, at: number, high: number): number => Math.max(low, Math.min(at, high));
  const isBeside = box.x < area.x || rightOf(box) > rightOf(area);
  const isBeyond = box.y < area.y || bottomOf(box) > bottomOf(area);
  const x = isBeside ? within(whole.x, centreOf(box).x - area.width / 2, rightOf(whole) - area.width) : area.x;
  const y = isBeyond ? within(whole.y, box.y - area.height / 4, bottomOf(whole) - area.height) : area.y;
  graph.pan({ x: Math.round(-x * graph.zoom()), y: Math.round(-y * graph.zoom()) });
}
