import { dropPositionAt, moveNextTo, stepsAmong, type DropPosition, type Steps } from "../actions/reorder";
import { boxContaining, type CanvasContext } from "../canvas/canvas-context";
import { actionTargetAt, menuPositionAt } from "../canvas/card-menu";
import type { Box } from "../canvas/scene";
import type { Draggable } from "../input/drag-preview";

/** Moves a card, or the selection that it is in, into or beside another. */
async function moveTo(canvas: CanvasContext, box: Box, mark: DropPosition, other: Box): Promise<void> {
  const target = actionTargetAt(canvas, box, menuPositionAt(canvas, box));
  if (!target || !(await moveNextTo(target, mark, other.node))) return;
  if (other.node && mark === "into" && other.children.length === 0) canvas.tree.fold([other.node], false);
}

/** `current` is called on each move, since the plan may change during a drag. */
export function draggableCard(current: () => CanvasContext, box: Box, element: HTMLElement): Draggable | undefined {
  if (!box.parent) return undefined;
  return {
    element,
    dropOn(below, point) {
      const target = boxContaining(current(), below);
      if (!target || target.box.key === box.key) return undefined;
      const mark = target.box.parent ? dropPositionAt(target.element, point, target.box.isInRow) : "into";
      return { element: target.element, mark, run: () => moveTo(current(), box, mark, target.box) };
    },
  };
}

export function cardSteps(canvas: CanvasContext, box: Box): Steps {
  const { parent, index } = box;
  const moving = new Set(box.item && canvas.selection.includes(box.item) ? canvas.selection : []);
  const stays = ({ item }: Box): boolean => item !== undefined && !moving.has(item);
  const previous = parent?.children.slice(0, index).findLast(stays);
  const next = parent?.children.slice(index + 1).find(stays);
  return stepsAmong({ previous, next, parent: parent?.parent && parent }, (mark, other) =>
    moveTo(canvas, box, mark, other),
  );
}
