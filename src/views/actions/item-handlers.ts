import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { menuPlaceOf } from "../controls/buttons";
import type { Host, MenuPlace } from "../host";
import type { KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { actionTarget } from "./action-target";
import type { NodeActionId } from "./node-action-list";
import { runNodeAction } from "./node-actions";

type PointerHandlers = Record<"onClick" | "onDblClick" | "onContextMenu" | "onMouseEnter", (event: MouseEvent) => void>;

/** What the pointer does on an element that stands for a note: select, open, menu and preview. */
export function pointerHandlers(
  host: Host,
  plan: Plan,
  item: Item,
  showMenu: (place: MenuPlace) => void,
): PointerHandlers {
  const isOnButton = ({ target }: Event): boolean => (target as Element).closest("button") !== null;
  return {
    onClick: (event) => isOnButton(event) || select(host, plan, item),
    onDblClick: (event) => isOnButton(event) || host.openNote(item.path, event),
    onContextMenu(event) {
      event.preventDefault();
      event.stopPropagation();
      showMenu(menuPlaceOf(event));
    },
    onMouseEnter: (event) => host.previewNote?.(item.path, event, event.currentTarget as HTMLElement),
  };
}

/** For a list that keeps the focus itself: below its selected entry. */
function menuPlaceInList(within: Element): MenuPlace {
  const { left, bottom } = (within.querySelector('[aria-selected="true"]') ?? within).getBoundingClientRect();
  return { x: left, y: bottom, within };
}

/** The menu key's handler for such a list. A right click is left to the entry that it is on. */
export function onMenuKey(showMenu: (place: MenuPlace) => unknown): (event: MouseEvent) => void {
  return (event) => {
    event.preventDefault();
    if (event.target === event.currentTarget) showMenu(menuPlaceInList(event.target as Element));
  };
}

/** The keys for the node that is selected in such a list. */
export function nodeKeys(host: Host, plan: Plan, node: PlanNode | undefined, within: Element): KeyBindings {
  const act = (id: NodeActionId): KeyBindings[string] =>
    node && (() => runNodeAction(id, actionTarget(host, plan, node, menuPlaceInList(within))));
  return {
    Enter: act("open"),
    o: act("open"),
    F2: act("rename"),
    Insert: act("add-child"),
    Delete: act("delete"),
    Backspace: act("delete"),
  };
}
