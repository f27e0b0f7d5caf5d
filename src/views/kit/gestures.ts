import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Host, MenuPlace } from "../host";
import { placeOf } from "./controls";
import { select } from "./current-plan";
import { NODE_ACTIONS, type Subject } from "./node-actions";

type Gestures = Record<"onClick" | "onDblClick" | "onContextMenu" | "onMouseEnter", (event: MouseEvent) => void>;

/** What the pointer does on an element that stands for a note: select, open, menu and preview. */
export function gesturesOn(host: Host, plan: Plan, item: Item, showMenu: (place: MenuPlace) => void): Gestures {
  const isOnButton = ({ target }: Event): boolean => (target as Element).closest("button") !== null;
  return {
    onClick: (event) => isOnButton(event) || select(host, plan, item),
    onDblClick: (event) => isOnButton(event) || host.openNote(item.path, event),
    onContextMenu(event) {
      event.preventDefault();
      event.stopPropagation();
      showMenu(placeOf(event));
    },
    onMouseEnter: (event) => host.previewNote?.(item.path, event, event.currentTarget as HTMLElement),
  };
}

export function subjectOf(host: Host, plan: Plan, node: PlanNode, place: MenuPlace): Subject {
  return { host, plan, node, nodes: [node], place };
}

/** For a list that keeps the focus itself: below its selected entry. */
export function placeOfSelected({ currentTarget }: Event): MenuPlace {
  const within = currentTarget as Element;
  const { left, bottom } = (within.querySelector('[aria-selected="true"]') ?? within).getBoundingClientRect();
  return { x: left, y: bottom, within };
}

const ACTION_KEYS: Record<string, string> = { Enter: "open", F2: "rename", Delete: "delete", Insert: "add-child" };

/** Does what a key does to the selected node in any view, and answers whether it is such a key. */
export function actOnKey({ key }: KeyboardEvent, subject: Subject): boolean {
  const action = NODE_ACTIONS.find(({ id }) => id === ACTION_KEYS[key]);
  void action?.run(subject);
  return action !== undefined;
}

/** The menu key's handler for such a list. A right click is left to the entry that it is on. */
export function onMenuKey(showMenu: (place: MenuPlace) => unknown): (event: MouseEvent) => void {
  return (event) => {
    event.preventDefault();
    if (event.target === event.currentTarget) showMenu(placeOfSelected(event));
  };
}

/** A key handler for a list that keeps the focus itself. `handle` answers whether it used the key. */
export function ownKeys(handle: (event: KeyboardEvent) => boolean): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    if (handle(event)) event.preventDefault();
  };
}
