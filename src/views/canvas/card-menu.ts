import { NODE } from "../../domain/plan/item";
import { type ActionTarget } from "../actions/action-target";
import { showNodeMenu } from "../actions/node-actions";
import type { MenuEntry, MenuPosition } from "../host";
import { select } from "../navigation/current-plan";
import { focusEntries } from "../navigation/focus";
import { toggleFold, type CanvasContext } from "./canvas-context";
import type { Box } from "./scene";

/** An action on a selected card applies to the whole selection. */
export function actionTargetAt(
  { host, plan, selection }: CanvasContext,
  { node }: Box,
  place: MenuPosition,
): ActionTarget | undefined {
  return node && { host, plan, node, nodes: selection.includes(node) ? selection.filter(NODE.has) : [node], place };
}

/** Below a card, for a menu or dialog that the keyboard asked for. */
export function menuPositionAt({ viewport }: CanvasContext, box: Box): MenuPosition {
  const within = viewport.area.current as HTMLElement;
  const card = within.querySelector(`[data-key="${CSS.escape(box.key)}"]`) ?? within;
  const { left, bottom } = card.getBoundingClientRect();
  return { x: left, y: bottom, within };
}

export function showCardMenu(
  canvas: CanvasContext,
  box: Box,
  place: MenuPosition,
  viewEntries: readonly MenuEntry[],
): void {
  const { host, plan, selection } = canvas;
  const target = actionTargetAt(canvas, box, place);
  if (box.item && !selection.includes(box.item)) select(host, plan, box.item);
  if (!target) return host.showMenu(viewEntries, place);
  if (target.nodes.length > 1) return showNodeMenu(target);
  const fold: MenuEntry = {
    title: box.folded ? "Unfold" : "Fold",
    icon: box.folded ? "chevrons-up-down" : "chevrons-down-up",
    section: "open",
    run: () => toggleFold(canvas, box),
  };
  const selectSeveral: MenuEntry = {
    title: "Select several",
    icon: "copy-check",
    section: "open",
    run: () => canvas.setMultiSelect(true),
  };
  const canFold = box.parent && box.folded + box.children.length > 0;
  showNodeMenu(target, [
    ...focusEntries(canvas, target.node),
    ...(canFold ? [fold] : []),
    selectSeveral,
    ...viewEntries,
  ]);
}
