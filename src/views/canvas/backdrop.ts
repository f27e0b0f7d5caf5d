import type { EventObject, EventObjectEdge } from "cytoscape";
import { useLayoutEffect } from "preact/hooks";
import type { MenuEntry, MenuPosition } from "../host";
import type { Point } from "../input/drag-preview";
import { useLatest } from "../input/use-latest";
import { select } from "../navigation/current-plan";
import { drawVisibleLines } from "./draw-lines";
import { boundsOf, overlaps } from "./geometry";
import type { Box, Line } from "./scene";
import { focusCanvas, type CanvasContext } from "./stage";

export interface BackdropProps {
  readonly stage: CanvasContext;
  /** The view's own entries for a card's menu. Those for the root are the background's menu too. */
  readonly menuFor: (box: Box, place: MenuPosition) => MenuEntry[];
  readonly onLine?: (line: Line, place: MenuPosition) => void;
}

/** Keeps the graph's lines in step, and hears what cytoscape makes of the pointer between the cards. */
export function useBackdrop(props: BackdropProps): void {
  const { scene, surface, active } = props.stage;
  const { graph, drawn } = surface;
  const latest = useLatest(props);

  useLayoutEffect(() => drawVisibleLines(props.stage), [graph, scene, drawn, active]);

  useLayoutEffect(() => {
    let corner: Point;
    graph?.on("tapend", () => focusCanvas(latest().stage));
    graph?.on("tap cxttap", ({ target, type, originalEvent }: EventObject) => {
      const { stage, onLine, menuFor } = latest();
      const place = { x: originalEvent.clientX, y: originalEvent.clientY, within: surface.area.current as Element };
      const line = (target as { scratch(): { line?: Line } }).scratch().line;
      if (line) onLine?.(line, place);
      else if (type === "tap") select(stage.host, stage.plan);
      else stage.host.showMenu(menuFor(stage.scene.root, place), place);
    });
    graph?.on("mouseover mouseout", "edge", ({ target, type }: EventObjectEdge) => {
      target.toggleClass("pointed", type === "mouseover");
      surface.area.current?.classList.toggle("is-on-line", type === "mouseover");
    });
    graph?.on("tapstart", ({ position }) => (corner = position));
    graph?.on("boxend", ({ position }) => {
      const { host, plan, scene, selection } = latest().stage;
      const area = boundsOf([corner, position]);
      const boxed = scene.boxes.flatMap((box) => (box.node && overlaps(box, area) ? box.node : []));
      select(host, plan, ...new Set([...selection, ...boxed]));
    });
  }, [graph]);
}
