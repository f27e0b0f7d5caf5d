import cytoscape, { type Core } from "cytoscape";

const ZOOM = { min: 0.25, max: 2 };
/** With many cards, zooming out is limited: a screen full of smaller ones is unreadable and slow to draw. */
const LARGE_SCENE = { cards: 500, minZoom: 0.45 };

export function limitZoom(graph: Core, cards: number): void {
  graph.minZoom(cards > LARGE_SCENE.cards ? LARGE_SCENE.minZoom : ZOOM.min);
}

/** Cytoscape holds the viewport, draws the lines and finds the one under the pointer. The cards are HTML above it. */
export function createGraph(container: HTMLElement): Core {
  return cytoscape({
    container,
    layout: { name: "preset" },
    minZoom: ZOOM.min,
    maxZoom: ZOOM.max,
    autounselectify: true,
    userZoomingEnabled: false,
  });
}
