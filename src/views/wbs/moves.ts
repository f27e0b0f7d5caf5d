import { topmost, type PlanNode } from "../../domain/plan/node";
import { moveUnder } from "../actions/node-dialogs";
import { boxContaining, type CanvasContext } from "../canvas/canvas-context";
import { actionTargetAt, menuPositionAt } from "../canvas/card-menu";
import type { Box } from "../canvas/scene";
import type { Draggable, Drop, Point } from "../input/drag-preview";

type DropPosition = NonNullable<Drop["mark"]>;

/** Moves a card, or the selection that it is in, into or beside another. */
export async function moveTo(canvas: CanvasContext, box: Box, mark: DropPosition, target: Box): Promise<void> {
  const { host, plan, tree } = canvas;
  const place = menuPositionAt(canvas, box);
  const moving = new Set(topmost(actionTargetAt(canvas, box, place)?.nodes ?? []));
  const parent = mark === "into" ? target.node : target.node?.parent;
  const siblings = parent?.children ?? plan.roots;
  const from = siblings.indexOf(target.node as PlanNode) + (mark === "after" ? 1 : 0);
  const before = mark === "into" ? undefined : siblings.slice(from).find((sibling) => !moving.has(sibling));
  const inOrder = plan.nodes.filter((each) => moving.has(each));
  if (!(await moveUnder(host, plan, place.within, inOrder, parent, before))) return;
  if (parent && mark === "into" && target.children.length === 0) tree.fold([parent], false);
}

/** `current` is called on each move, since the plan may change during a drag. */
export function draggableCard(current: () => CanvasContext, box: Box, element: HTMLElement): Draggable | undefined {
  if (!box.parent) return undefined;
  return {
    element,
    dropOn(below, point) {
      const target = boxContaining(current(), below);
      if (!target || target.box.key === box.key) return undefined;
      const mark = dropPositionAt(target.box, target.element, point);
      return { element: target.element, mark, run: () => moveTo(current(), box, mark, target.box) };
    },
  };
}

/** A drop near the edges that face a card's siblings goes before or after it. Anywhere else it goes into it. */
function dropPositionAt({ parent, isInRow }: Box, element: HTMLElement, { x, y }: Point): DropPosition {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [along, end] = isInRow ? [(x - left) / width, 0.15] : [(y - top) / height, 0.25];
  return !parent || (along > end && along < 1 - end) ? "into" : along < 0.5 ? "before" : "after";
}

/** An outliner's moves: up, down, indent and outdent. Each is undefined where it isn't possible. */
export function keyboardMoves(
  canvas: CanvasContext,
  box: Box,
): Record<"earlier" | "later" | "in" | "out", (() => unknown) | undefined> {
  const { parent, index } = box;
  const moving = new Set(box.item && canvas.selection.includes(box.item) ? canvas.selection : []);
  const stays = ({ item }: Box): boolean => item !== undefined && !moving.has(item);
  const previous = parent?.children.slice(0, index).findLast(stays);
  const next = parent?.children.slice(index + 1).find(stays);
  const step = (mark: DropPosition, target: Box | undefined): (() => unknown) | undefined =>
    target && (() => moveTo(canvas, box, mark, target));
  return {
    earlier: step("before", previous),
    later: step("after", next),
    in: step("into", previous),
    out: step("after", parent?.parent && parent),
  };
}
