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

/** What is drawn beyond the edges, in pixels of the screen, so that most steps of a pan draw no card. */
const AHEAD = 120;
/** Below this zoom a card's details can't be read, and it shows only its title. */
const DETAIL_ZOOM = 0.55;
const SAVE_AFTER_MS = 400;

/** The window onto a scene. */
export interface CanvasViewport {
  /** Holds the graph's element and the layers that move with it. */
  readonly area: RefObject<HTMLDivElement | null>;
  /** Undefined until the view has a size. */
  readonly graph: Core | undefined;
  readonly drawn?: Rect;
  readonly isZoomedOut: boolean;
  /** The key of the card to hold still when the layout next changes. */
  readonly anchorKey: RefObject<string | undefined>;
}

/**
 * The view goes back to the start of the scene whenever `subject` changes.
 * `inUse` stays in sight when a sidebar or a phone's keyboard takes room away.
 */
export function useCanvasViewport(
  props: ViewProps<CanvasState>,
  scene: Scene,
  subject: string,
  inUse?: Rect,
): CanvasViewport {
  const latestInUse = useLatest(inUse);
  const area = useRef<HTMLDivElement>(null);
  const anchorKey = useRef<string | undefined>(undefined);
  const [graph, setGraph] = useState<Core>();
  const [sight, setSight] = useState<{ drawn?: Rect; isZoomedOut: boolean }>({ isZoomedOut: false });
  const shown = useRef<{ scene: Scene; subject: string } | undefined>(undefined);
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
      const kept = latestInUse();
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
      const [drawn, isZoomedOut] = [expandRect(visible, AHEAD / zoom), zoom < DETAIL_ZOOM];
      setSight((last) =>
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
    shown.current = { scene, subject };
    if (last && (last.subject !== subject || last.scene.boxes.length === 1))
      return showInitialViewport(graph, scene, props);
    const anchors = last ? anchorsIn(graph, last.scene) : state.anchor ? [state.anchor] : [];
    if (last && anchors.length === 0) limitPan(graph, scene);
    else if (!restoreAnchors(graph, scene, anchors, anchorKey.current)) showInitialViewport(graph, scene, props);
    anchorKey.current = undefined;
  }, [graph, scene]);
  useLayoutEffect(() => graph && limitZoom(graph, scene.boxes.length), [graph, scene]);

  return { area, graph, anchorKey, ...sight };
}
