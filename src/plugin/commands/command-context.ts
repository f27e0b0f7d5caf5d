import type { App } from "obsidian";
import type { Host, MenuPosition } from "../../views/host";

export interface CommandContext {
  readonly app: App;
  readonly host: Host;
  /** An element of the window that dialogs open in. */
  readonly within: Element;
}

/** A command has no pointer, so its menu or dialog opens where the command palette was. */
export function commandMenuPosition(): MenuPosition {
  const { body } = activeDocument;
  return { x: body.clientWidth / 2 - 100, y: body.clientHeight / 5, within: body };
}

/** Beside the menu item that was clicked. */
export function menuPositionAfterClick(event: MouseEvent | KeyboardEvent): MenuPosition {
  const place = commandMenuPosition();
  return "clientX" in event && event.clientX > 0 ? { ...place, x: event.clientX, y: event.clientY } : place;
}
