import type { EventObject, EventObjectEdge } from "cytoscape";
import { useLayoutEffect } from "preact/hooks";
import type { MenuEntry, MenuPosition } from "../host";
import type { Point } from "../input/drag-preview";
import { useLatest } from "../input/use-latest";
import { select } from "../navigation/current-plan";
import { focusCanvas, type CanvasContext } from "./canvas-context";
import { drawVisibleLines } from "./draw-lines";
import { boundsOf, overlaps } from "./geometry";
import type { Box, Line } from "./scene";

export interface GraphEventProps {
  readonly canvas: CanvasContext;
  /** The view's own entries for a card's menu. The root's entries are also the background's menu. */
  readonly menuFor: (box: Box, place: MenuPosition) => MenuEntry[];
  readonly onLine?: (line: Line, place: MenuPosition) => void;
}

/** Redraws the graph's lines, and handles cytoscape's pointer events on the lines and the background. */
export function useGraphEvents(props: GraphEventProps): void {
  const { scene, viewport, active } = props.canvas;
  const { graph, drawn } = viewport;
  const latest = useLatest(props);

  useLayoutEffect(() => drawVisibleLines(props.canvas), [graph, scene, drawn, active]);

  useLayoutEffect(() => {
    let corner: Point;
    graph?.on("tapend", () => focusCanvas(latest().canvas));
    graph?.on("tap cxttap", ({ target, type, originalEvent }: EventObject) => {
      const { canvas, onLine, menuFor } = latest();
      const place = { x: originalEvent.clientX, y: originalEvent.clientY, within: viewport.area.current as Element };
      const line = (target as { scratch(): { line?: Line } }).scratch().line;
      if (line) onLine?.(line, place);
      else if (type === "tap") select(canvas.host, canvas.plan);
      else canvas.host.showMenu(menuFor(canvas.scene.root, place), place);
    });
    graph?.on("mouseover mouseout", "edge", ({ target, type }: EventObjectEdge) => {
      target.toggleClass("hovered", type === "mouseover");
      viewport.area.current?.classList.toggle("is-on-line", type === "mouseover");
    });
    graph?.on("tapstart", ({ position }) => (corner = position));
    graph?.on("boxend", ({ position }) => {
      const { host, plan, scene, selection } = latest().canvas;
      const area = boundsOf([corner, position]);
      const boxed = scene.boxes.flatMap((box) => (box.node && overlaps(box, area) ? box.node : []));
      select(host, plan, ...new Set([...selection, ...boxed]));
    });
  }, [graph]);
}
