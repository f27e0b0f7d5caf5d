import type { Core } from "cytoscape";
import type { Point } from "../kit/lifted";
import { bottomOf, centreOf, distance, grown, overlaps, rightOf, type Rect } from "./geometry";
import { ZOOM } from "./graph";
import type { Box, Scene } from "./scene";

/** Where a card is on the screen. Unlike a pan, it still means the same place after the layout has changed. */
export interface Anchor extends Point {
  readonly key: string;
  readonly zoom: number;
}

const MARGIN = 24;
/** A view opens no smaller than this, however large the plan. */
const READABLE_ZOOM = 0.8;

export function visibleArea(graph: Core): Rect {
  const { x1, y1, w, h } = graph.extent();
  return { x: x1, y: y1, width: w, height: h };
}

/** From the window's coordinates to the scene's. */
export function pointInScene(graph: Core, { x, y }: Point): Point {
  const { left = 0, top = 0 } = graph.container()?.getBoundingClientRect() ?? {};
  return { x: (x - left - graph.pan().x) / graph.zoom(), y: (y - top - graph.pan().y) / graph.zoom() };
}

export function zoomBy(graph: Core, factor: number, around?: Point): void {
  const position = around ? pointInScene(graph, around) : centreOf(visibleArea(graph));
  graph.zoom({ level: graph.zoom() * factor, position });
}

/** Shows all of the scene if that can be done at `least` zoom or more, and else its start. */
export function fit(graph: Core, scene: Scene, least = ZOOM.min): void {
  const whole = grown(scene.bounds, MARGIN);
  const zoom = Math.max(least, Math.min(1, graph.width() / whole.width, graph.height() / whole.height));
  const first = centreOf(scene.boxes[0] ?? whole);
  const pan = (room: number, start: number, size: number, wanted: number): number => {
    const spare = room - size * zoom;
    const centred = room / 2 - (wanted - start) * zoom;
    return Math.round((spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, centred))) - start * zoom);
  };
  graph.viewport({
    zoom,
    pan: {
      x: pan(graph.width(), whole.x, whole.width, first.x),
      y: pan(graph.height(), whole.y, whole.height, first.y),
    },
  });
}

export function showStart(graph: Core, scene: Scene): void {
  const { width, height } = grown(scene.bounds, MARGIN);
  const [across, down] = [graph.width() / width, graph.height() / height];
  // Shrinking is worth it only if it brings one whole side into view.
  const zoom = [Math.min(across, down), across, down].find((each) => each >= READABLE_ZOOM) ?? 1;
  fit(graph, scene, Math.min(1, zoom));
}

/** Pans no more than it takes. */
export function bringIntoView(graph: Core, box: Rect): void {
  const [area, wanted] = [visibleArea(graph), grown(box, MARGIN)];
  const shift = (before: number, after: number): number =>
    Math.round((before > 0 ? before : Math.max(before, Math.min(0, after))) * graph.zoom());
  const x = shift(area.x - wanted.x, rightOf(area) - rightOf(wanted));
  const y = shift(area.y - wanted.y, bottomOf(area) - bottomOf(wanted));
  if (x !== 0 || y !== 0) graph.panBy({ x, y });
}

/** The visible cards, the preferred one first and then from the centre outwards. */
export function anchorsIn(graph: Core, scene: Scene, preferred?: string): Anchor[] {
  const [area, pan, zoom] = [visibleArea(graph), graph.pan(), graph.zoom()];
  const rank = (box: Box): number => (box.key === preferred ? -1 : distance(centreOf(box), centreOf(area)));
  return scene.boxes
    .filter((box) => overlaps(box, area))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ key, x, y }) => ({ key, zoom, x: x * zoom + pan.x, y: y * zoom + pan.y }));
}

/** Puts the first of the anchors that the scene has back where it was. Answers whether there was one. */
export function holdStill(graph: Core, scene: Scene, anchors: readonly Anchor[]): boolean {
  for (const { key, zoom, x, y } of anchors) {
    const box = scene.byKey.get(key);
    if (!box) continue;
    graph.viewport({ zoom, pan: { x: x - box.x * zoom, y: y - box.y * zoom } });
    return true;
  }
  return false;
}
