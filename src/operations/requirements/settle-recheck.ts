import { labelOf, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { holdsConfirming } from "../../domain/recheck";
import { words } from "../../notes/spellings";
import type { PlanChange } from "../../store/plan-change";
import { setStatus } from "../hierarchy/set-status";
import { createNode } from "../hierarchy/create-node";

export const recheckWords = words(["confirm", "reopen"], { confirm: ["confirmed"], reopen: ["reopened"] });
export type Verdict = (typeof recheckWords.all)[number];

/** Clears the flags that these requirements put on a node: its work still holds, or it has to be done again. */
export function settleRecheck(
  change: PlanChange,
  node: PlanNode,
  requirements: readonly Requirement[],
  verdict: Verdict,
): void {
  const names = requirements.map(labelOf).join(", ");
  change.set(node, { held_to: holdsConfirming(node, requirements) });
  change.log(node, verdict === "confirm" ? `rechecked against ${names}` : `reopened, to meet ${names}`);
  if (verdict === "confirm" || (node.status !== "done" && node.status !== "in-review")) return;
  if (node.rollUp.isLeaf) setStatus(change, node, "todo");
  // A parent's status is its children's, so reopening it takes a new one.
  else
    createNode(change, {
      title: `Rework of ${node.title}`.slice(0, 200),
      parent: node,
      text: `Bring the work in line with ${names}.`,
    });
}
