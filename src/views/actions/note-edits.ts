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

/** For any note except a node: see `confirmDelete` for those. */
export function confirmDeleteNote({ host, plan }: PlanProps, within: Element, item: Item): Promise<boolean> {
  return showForm(within, {
    title: `Delete ${item.title}?`,
    text: `The note goes to the trash, and Undo brings it back.${DELETE_HINTS[item.note.type] ?? ""}`,
    action: "Delete",
    destructive: true,
    submit: () => runOperation(host, plan, deleteNode, { node: item.ref }),
  });
}

/**
 * Rewriting a list of links would drop any broken link in it, so this tells the person and returns false. If none of
 * the links is `working`, rewriting is allowed, since picking a new target is the repair.
 */
export function canRewriteLinks(host: Host, item: Item, property: string, working: readonly Item[]): boolean {
  const fault = working.length > 0 && item.linkFaults.find((each) => each.property === property);
  if (fault) host.notify(`${item.title} has a problem to mend first: ${fault.message}`);
  return !fault;
}
