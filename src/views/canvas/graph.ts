import cytoscape, { type Core } from "cytoscape";

const ZOOM = { min: 0.25, max: 2 };
/** A screen full of cards that are any smaller can neither be read nor be drawn smoothly. */
const CROWD = { cards: 500, minZoom: 0.45 };

export function limitZoom(graph: Core, cards: number): void {
  graph.minZoom(cards > CROWD.cards ? CROWD.minZoom : ZOOM.min);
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
