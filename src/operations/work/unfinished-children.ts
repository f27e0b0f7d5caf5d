import { labelOf } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { isCounted } from "../../domain/vocabulary";

export function requireFinishedChildren(node: PlanNode, advice: string): void {
  const open = node.children.filter((child) => isCounted(child.status) && child.status !== "done");
  if (open.length === 0) return;
  const names = open.slice(0, 5).map(labelOf).join(", ");
  throw new Refusal("wrong-status", `${labelOf(node)} has ${open.length} unfinished below it: ${names}. ${advice}`);
}
