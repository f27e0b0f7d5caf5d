import { NODE } from "../../domain/plan/item";
import { actionTarget } from "../actions/action-target";
import { dropPositionAt, moveNextTo, stepsAmong, type Steps } from "../actions/reorder";
import type { MenuPosition } from "../host";
import type { Draggable } from "../input/drag-preview";
import type { ViewProps } from "../view";
import type { Branch } from "./branches";

export interface MindMapContext extends ViewProps {
  readonly onMoved: () => void;
}

export function branchSteps(
  { host, plan, onMoved }: MindMapContext,
  { node, parent, siblings = [] }: Branch,
  place: MenuPosition,
): Steps {
  const at = node ? siblings.indexOf(node) : -1;
  return stepsAmong(
    { previous: siblings[at - 1], next: siblings[at + 1], parent: parent?.parent && parent.node },
    (position, other) => node && moveNextTo(actionTarget(host, plan, node, place), position, other).then(onMoved),
  );
}

export function draggableBranch({ host, plan, onMoved }: MindMapContext, target: Element): Draggable | undefined {
  const labelAt = (inner: Element): HTMLElement | null => inner.closest<HTMLElement>("[data-branch]");
  const element = labelAt(target);
  const node = element && plan.byRef(element.dataset.branch ?? "");
  if (!node || !NODE.has(node)) return undefined;
  return {
    element,
    dropOn(over, point) {
      const label = labelAt(over);
      const item = label && plan.byRef(label.dataset.branch ?? "");
      if (!item || item === node) return undefined;
      const mark = label.ariaLevel === "1" ? "into" : dropPositionAt(label, point);
      const moved = actionTarget(host, plan, node, { ...point, within: label });
      return {
        element: label,
        mark,
        run: () => moveNextTo(moved, mark, NODE.has(item) ? item : undefined).then(onMoved),
      };
    },
  };
}
