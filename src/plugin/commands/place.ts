import type { MenuPlace } from "../../views/host";

/** A command has no pointer, so its menu or dialog opens where the command palette was. */
export function commandPlace(): MenuPlace {
  const { body } = activeDocument;
  return { x: body.clientWidth / 2 - 100, y: body.clientHeight / 5, within: body };
}

/** Beside the menu item that was clicked. */
export function placeAfter(event: MouseEvent | KeyboardEvent): MenuPlace {
  const place = commandPlace();
  return "clientX" in event && event.clientX > 0 ? { ...place, x: event.clientX, y: event.clientY } : place;
}
