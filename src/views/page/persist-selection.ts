import type { Selection } from "../selection";

/** Keeps the selection over a reload. Each tab of the browser has its own. */
export function persistSelection(selection: Selection): void {
  const saved = sessionStorage.getItem("selection");
  if (saved) selection.select(...(JSON.parse(saved) as Parameters<Selection["select"]>));
  selection.subscribe(() => sessionStorage.setItem("selection", JSON.stringify([selection.project, selection.refs])));
}
