import type { Item } from "../../domain/plan/item";
import { deleteNode } from "../../operations/hierarchy/delete-node";
import { showForm } from "../controls/dialog";
import type { Host } from "../host";
import type { PlanProps } from "../view";
import { runOperation } from "./run-operation";

const DELETE_HINTS: Partial<Record<Item["note"]["type"], string>> = {
  release: " Its work stays in the plan.",
  requirement: " Retiring it would keep the record.",
};

/** For a note that is no node. */
export function confirmDeleteNote({ host, plan }: PlanProps, within: Element, item: Item): Promise<boolean> {
  return showForm(within, {
    title: `Delete ${item.title}?`,
    text: `The note goes to the trash, and this can be undone in Activity.${DELETE_HINTS[item.note.type] ?? ""}`,
    action: "Delete",
    destructive: true,
    submit: () => runOperation(host, plan, deleteNode, { node: item.ref }),
  });
}

/**
 * Whether a list of links may be written anew, and if not, tells the person why. That would drop a link that leads
 * nowhere, and with it the only trace of what was meant. Where no link is `working`, choosing another is the repair.
 */
export function canRewriteLinks(host: Host, item: Item, property: string, working: readonly Item[]): boolean {
  const fault = working.length > 0 && item.linkFaults.find((each) => each.property === property);
  if (fault) host.notify(`${item.title} has a problem to mend first: ${fault.message}`);
  return !fault;
}
