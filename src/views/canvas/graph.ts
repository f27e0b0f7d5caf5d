import cytoscape, { type Core } from "cytoscape";

/** The part of cytoscape's canvas renderer that is replaced here. It has no published type. */
interface Renderer {
  readonly cy: Core;
  readonly container: HTMLElement;
  readonly destroyed?: boolean;
  requestedFrame?: boolean;
  startRenderLoop(): void;
  redraw(this: Renderer): void;
  render(): void;
  flushRenderedStyleQueue(): void;
  drawElements: unknown;
  drawLayeredElements: unknown;
}

const preparations = new WeakMap<Core, () => void>();

/** Runs `prepare` just before the graph is next drawn, in place of any that is still waiting. */
export function beforeNextDraw(graph: Core, prepare: () => void): void {
  preparations.set(graph, prepare);
  graph.forceRender();
}

/**
 * Cytoscape asks for every animation frame for as long as it lives, and has no option to stop.
 * This makes it ask for one only when it has something to draw.
 */
function drawOnDemand(): void {
  const extension = cytoscape as unknown as (type: string, name: string) => { prototype: Renderer };
  const renderer = extension("renderer", "canvas").prototype;
  renderer.startRenderLoop = () => {};
  // Its texture caches are filled in idle frames. With only the visible lines in the graph, they gain nothing.
  renderer.drawLayeredElements = renderer.drawElements;
  renderer.redraw = function () {
    if (this.requestedFrame) return;
    this.requestedFrame = true;
    this.container.ownerDocument.defaultView?.requestAnimationFrame(() => {
      if (this.destroyed) return;
      preparations.get(this.cy)?.();
      preparations.delete(this.cy);
      this.flushRenderedStyleQueue();
      this.requestedFrame = false;
      this.render();
    });
  };
}

const ZOOM = { min: 0.25, max: 2 };
/** A screen full of cards that are any smaller can neither be read nor be drawn smoothly. */
const CROWD = { cards: 500, minZoom: 0.45 };

export function limitZoom(graph: Core, cards: number): void {
  graph.minZoom(cards > CROWD.cards ? CROWD.minZoom : ZOOM.min);
}

/** Cytoscape holds the viewport, draws the lines and finds the one under the pointer. The cards are HTML above it. */
export function createGraph(container: HTMLElement): Core {
  drawOnDemand();
  return cytoscape({
    container,
    layout: { name: "preset" },
    minZoom: ZOOM.min,
    maxZoom: ZOOM.max,
    autounselectify: true,
    userZoomingEnabled: false,
  });
}
