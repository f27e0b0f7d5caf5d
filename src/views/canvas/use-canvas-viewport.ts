import type { Core } from "cytoscape";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../input/use-latest";
import type { ViewProps } from "../view";
import { contains, expandRect, overlaps, type Rect } from "./geometry";
import { watchGestures } from "./gestures";
import { createGraph, limitZoom } from "./graph";
import { showInitialViewport } from "./initial-viewport";
import { lineStyle } from "./line-style";
import { anchorsIn, bringIntoView, limitPan, restoreAnchors, visibleArea } from "./pan-zoom";
import type { Scene } from "./scene";
import type { CanvasState } from "./use-visible-tree";

/** How many screen pixels are drawn beyond the edges, so that a small pan needs no new cards. */
const OVERSCAN = 120;
/** Below this zoom a card's details can't be read, and it shows only its title. */
const DETAIL_ZOOM = 0.55;
const SAVE_AFTER_MS = 400;

/** The visible part of a scene, and the cytoscape graph that pans and zooms it. */
export interface CanvasViewport {
  /** Holds the graph's element and the layers that move with it. */
  readonly area: RefObject<HTMLDivElement | null>;
  /** Undefined until the view has a size. */
  readonly graph: Core | undefined;
  readonly drawn?: Rect;
  readonly isZoomedOut: boolean;
  /** The key of the card that should keep its screen position when the layout next changes. */
  readonly anchorKey: RefObject<string | undefined>;
}

/**
 * Creates the graph and tracks its viewport. The viewport is reset whenever `contentKey` changes.
 * `activeBounds` stays visible when a sidebar or a phone's keyboard shrinks the view.
 */
export function useCanvasViewport(
  props: ViewProps<CanvasState>,
  scene: Scene,
  contentKey: string,
  activeBounds?: Rect,
): CanvasViewport {
  const latestActiveBounds = useLatest(activeBounds);
  const area = useRef<HTMLDivElement>(null);
  const anchorKey = useRef<string | undefined>(undefined);
  const [graph, setGraph] = useState<Core>();
  const [drawState, setDrawState] = useState<{ drawn?: Rect; isZoomedOut: boolean }>({ isZoomedOut: false });
  const shown = useRef<{ scene: Scene; contentKey: string } | undefined>(undefined);
  const { host, state, setState } = props;

  useLayoutEffect(() => {
    const element = area.current;
    const container = element?.querySelector<HTMLElement>(".va-graph");
    if (!element || !container) return;
    const win = element.ownerDocument.defaultView as typeof window;
    const created = createGraph(container);
    const restyle = (): unknown => created.style(lineStyle(element));
    const measure = (): void => {
      if (element.clientWidth === 0 || element.clientHeight === 0) return;
      const kept = latestActiveBounds();
      const wasInView = kept && overlaps(kept, visibleArea(created));
      created.resize();
      if (wasInView && shown.current) bringIntoView(created, kept);
      setGraph(created);
    };
    let saving: number | undefined;
    const save = (): void => setState({ anchor: shown.current && anchorsIn(created, shown.current.scene)[0] });
    created.on("viewport", () => {
      if (shown.current) limitPan(created, shown.current.scene);
      win.clearTimeout(saving);
      saving = win.setTimeout(save, SAVE_AFTER_MS);
    });
    created.on("viewport resize", () => {
      const [{ x, y }, zoom, visible] = [created.pan(), created.zoom(), visibleArea(created)];
      for (const layer of element.querySelectorAll<HTMLElement>(".va-layer")) {
        layer.style.setProperty("transform", `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`);
      }
      const [drawn, isZoomedOut] = [expandRect(visible, OVERSCAN / zoom), zoom < DETAIL_ZOOM];
      setDrawState((last) =>
        last.drawn && contains(last.drawn, visible) && last.isZoomedOut === isZoomedOut ? last : { drawn, isZoomedOut },
      );
    });
    const sizes = new win.ResizeObserver(measure);
    sizes.observe(element);
    const stops = [host.onThemeChange(restyle), watchGestures(element, created, state.embedded === true)];
    restyle();
    measure();
    return () => {
      sizes.disconnect();
      win.clearTimeout(saving);
      stops.forEach((stop) => stop());
      created.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    if (!graph) return;
    const last = shown.current;
    shown.current = { scene, contentKey };
    if (last && (last.contentKey !== contentKey || last.scene.boxes.length === 1))
      return showInitialViewport(graph, scene, props);
    const anchors = last ? anchorsIn(graph, last.scene) : state.anchor ? [state.anchor] : [];
    if (last && anchors.length === 0) limitPan(graph, scene);
    else if (!restoreAnchors(graph, scene, anchors, anchorKey.current)) showInitialViewport(graph, scene, props);
    anchorKey.current = undefined;
  }, [graph, scene]);
  useLayoutEffect(() => graph && limitZoom(graph, scene.boxes.length), [graph, scene]);

  return { area, graph, anchorKey, ...drawState };
}
