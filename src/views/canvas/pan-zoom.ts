import type { Core } from "cytoscape";
import { groupBy } from "../../domain/multimap";
import type { Point } from "../input/drag-preview";
import { bottomOf, centreOf, distance, expandRect, overlaps, rightOf, type Rect } from "./geometry";
import type { Scene } from "./scene";

/** Where a card is on the screen. Unlike a pan, it still means the same place after the layout has changed. */
export interface Anchor extends Point {
  readonly key: string;
  readonly zoom: number;
}

export const MARGIN = 24;

export function visibleArea(graph: Core): Rect {
  const { x1, y1, w, h } = graph.extent();
  return { x: x1, y: y1, width: w, height: h };
}

/** Converts a point from the window's coordinates to the scene's. */
export function pointInScene(graph: Core, { x, y }: Point): Point {
  const { left = 0, top = 0 } = graph.container()?.getBoundingClientRect() ?? {};
  return { x: (x - left - graph.pan().x) / graph.zoom(), y: (y - top - graph.pan().y) / graph.zoom() };
}

export function zoomBy(graph: Core, factor: number, around?: Point): void {
  const position = around ? pointInScene(graph, around) : centreOf(visibleArea(graph));
  graph.zoom({ level: graph.zoom() * factor, position });
}

/** Zooms to fit the whole scene. If that needs a zoom below `minZoom`, shows the start of the scene instead. */
export function fit(graph: Core, scene: Scene, minZoom = graph.minZoom()): void {
  const whole = expandRect(scene.bounds, MARGIN);
  const zoom = Math.max(minZoom, Math.min(1, graph.width() / whole.width, graph.height() / whole.height));
  // A top-down layout starts at its upper left corner, and a sideways one at its root.
  const isTopDown = scene.root.y === scene.bounds.y;
  const first = isTopDown ? whole : centreOf(scene.root);
  const pan = (room: number, start: number, size: number, wanted: number): number => {
    const spare = room - size * zoom;
    const centred = room / 2 - (wanted - start) * zoom;
    return Math.round((spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, centred))) - start * zoom);
  };

  const y = isTopDown ? Math.round(-whole.y * zoom) : pan(graph.height(), whole.y, whole.height, first.y);
  graph.viewport({ zoom, pan: { x: pan(graph.width(), whole.x, whole.width, first.x), y } });
}

/** Pans as little as possible to show `box`. */
export function bringIntoView(graph: Core, box: Rect): void {
  const [area, wanted] = [visibleArea(graph), expandRect(box, MARGIN)];
  const shift = (before: number, after: number): number =>
    Math.round((before > 0 ? before : Math.max(before, Math.min(0, after))) * graph.zoom());
  const x = shift(area.x - wanted.x, rightOf(area) - rightOf(wanted));
  const y = shift(area.y - wanted.y, bottomOf(area) - bottomOf(wanted));
  if (x !== 0 || y !== 0) graph.panBy({ x, y });
}

export function fitsOnScreen(graph: Core, { bounds }: Scene): boolean {
  const [area, whole] = [visibleArea(graph), expandRect(bounds, MARGIN)];
  return whole.width <= area.width && whole.height <= area.height;
}

/** Pans back if the scene is about to leave the screen. */
export function limitPan(graph: Core, { bounds }: Scene): void {
  const [area, minVisible] = [visibleArea(graph), (2 * MARGIN) / graph.zoom()];
  const back = (beyondStart: number, beyondEnd: number): number =>
    (Math.max(0, beyondStart + minVisible) - Math.max(0, beyondEnd + minVisible)) * graph.zoom();
  const x = back(area.x - rightOf(bounds), bounds.x - rightOf(area));
  const y = back(area.y - bottomOf(bounds), bounds.y - bottomOf(area));
  if (Math.abs(x) + Math.abs(y) >= 1) graph.panBy({ x, y });
}

/** An anchor for each visible card. */
export function anchorsIn(graph: Core, scene: Scene): Anchor[] {
  const [area, pan, zoom] = [visibleArea(graph), graph.pan(), graph.zoom()];
  return scene.boxes
    .filter((box) => overlaps(box, area))
    .map(({ key, x, y }) => ({ key, zoom, x: x * zoom + pan.x, y: y * zoom + pan.y }));
}

/**
 * Pans so that the card `anchorKey`, or else as many cards as possible, keep their screen position. Returns false if
 * none of the anchors' cards exists any more.
 */
export function restoreAnchors(graph: Core, scene: Scene, anchors: readonly Anchor[], anchorKey?: string): boolean {
  const viewports = anchors.flatMap(({ key, zoom, x, y }) => {
    const box = scene.byKey.get(key);
    return box ? { key, zoom, pan: { x: x - box.x * zoom, y: y - box.y * zoom } } : [];
  });
  const alike = [...groupBy(viewports, ({ pan }) => `${pan.x.toFixed(2)} ${pan.y.toFixed(2)}`).values()];
  const best = viewports.find(({ key }) => key === anchorKey) ?? alike.sort((a, b) => b.length - a.length)[0]?.[0];
  const hasMoved = best && (best.zoom !== graph.zoom() || distance(best.pan, graph.pan()) > 0.01);
  if (hasMoved) graph.viewport(best);
  return best !== undefined;
}
