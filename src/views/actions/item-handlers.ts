import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { menuPositionOf } from "../controls/buttons";
import type { Host, MenuPosition } from "../host";
import type { KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { actionTarget } from "./action-target";
import type { NodeActionId } from "./node-action-list";
import { runNodeAction } from "./node-actions";

type PointerHandlers = Record<"onClick" | "onDblClick" | "onContextMenu" | "onMouseEnter", (event: MouseEvent) => void>;

/** Mouse handlers for an element that shows a note: click selects, double click opens, hover previews. */
export function pointerHandlers(
  host: Host,
  plan: Plan,
  item: Item,
  showMenu: (place: MenuPosition) => void,
): PointerHandlers {
  const isOnButton = ({ target }: Event): boolean => (target as Element).closest("button") !== null;
  return {
    onClick: (event) => isOnButton(event) || select(host, plan, item),
    onDblClick: (event) => isOnButton(event) || host.openNote(item.path, event),
    onContextMenu(event) {
      event.preventDefault();
      event.stopPropagation();
      showMenu(menuPositionOf(event));
    },
    onMouseEnter: (event) => host.previewNote?.(item.path, event, event.currentTarget as HTMLElement),
  };
}

/** Below the selected entry of a list whose container has the keyboard focus. */
export function menuPositionInList(within: Element): MenuPosition {
  const { left, bottom } = (within.querySelector('[aria-selected="true"]') ?? within).getBoundingClientRect();
  return { x: left, y: bottom, within };
}

/** Handles the keyboard's menu key on a list. A right click is left to the entry under the pointer. */
export function onMenuKey(showMenu: (place: MenuPosition) => unknown): (event: MouseEvent) => void {
  return (event) => {
    event.preventDefault();
    if (event.target === event.currentTarget) showMenu(menuPositionInList(event.target as Element));
  };
}

/** The key bindings for a list's selected node. */
export function nodeKeys(host: Host, plan: Plan, node: PlanNode | undefined, within: Element): KeyBindings {
  const act = (id: NodeActionId): KeyBindings[string] =>
    node && (() => runNodeAction(id, actionTarget(host, plan, node, menuPositionInList(within))));
  return {
    Enter: act("open"),
    o: act("open"),
    F2: act("rename"),
    Insert: act("add-child"),
    Delete: act("delete"),
    Backspace: act("delete"),
  };
}
