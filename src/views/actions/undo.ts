import { redoChange } from "../../operations/history/redo-change";
import { undoChange } from "../../operations/history/undo-change";
import type { MenuEntry } from "../host";
import type { PlanProps } from "../view";
import { tryOperation } from "./run-operation";

/** Takes back the latest change that the person made in a view. The journal is the stack, so it outlasts a restart. */
export function undo({ host, plan }: PlanProps): Promise<unknown> {
  return tryOperation(host, plan, undoChange, {});
}

export function redo({ host, plan }: PlanProps): Promise<unknown> {
  return tryOperation(host, plan, redoChange, {});
}

export function undoEntries(props: PlanProps): Required<Omit<MenuEntry, "checked">>[] {
  return [
    { title: "Undo", icon: "undo-2", section: "undo", run: () => undo(props) },
    { title: "Redo", icon: "redo-2", section: "undo", run: () => redo(props) },
  ];
}

/** Where the keys belong to the browser's own undo of typing. */
const TYPING = "dialog, textarea, input:not([type=checkbox], [type=radio], [type=button])";

/** Ctrl+Z undoes, and Ctrl+Shift+Z or Ctrl+Y redoes. */
export function handleUndoKey(props: PlanProps, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  // On a layout without Latin letters, shortcuts go by the key's place.
  const letter = (/^[ -~]/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const action = letter === "z" ? (event.shiftKey ? redo : undo) : letter === "y" && event.ctrlKey && redo;
  if (!action || target.isContentEditable || target.closest(TYPING)) return;
  event.preventDefault();
  // A key that is held down would take back a day's work in a moment.
  if (!event.repeat) void action(props);
}
