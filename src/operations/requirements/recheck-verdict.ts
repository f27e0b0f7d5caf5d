import { unattendedRefusal } from "../../domain/life-cycle/refusals";
import { phrase } from "../../domain/phrase";
import { labelOf, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { isFinished, stampsConfirming } from "../../domain/recheck";
import { stampProperties } from "../../domain/requirement-stamps";
import { words } from "../../domain/spellings";
import type { PlanChange } from "../../store/plan-change";
import { changeStatus } from "../life-cycle/change-status";
import { addReworkBox } from "../life-cycle/boxes";
import { dropSettledFlags, upgradeStamps } from "./stamps";

export const recheckWords = words(["confirm", "reopen"], { confirm: ["confirmed"], reopen: ["reopened"] });
export type Verdict = (typeof recheckWords.all)[number];

/** Clears the flags that these requirements put on a node: its work still holds, or it has to be done again. */
export function applyRecheckVerdict(
  change: PlanChange,
  node: PlanNode,
  requirements: readonly Requirement[],
  verdict: Verdict,
): void {
  const { plan, caller } = change;
  if (caller.isUnattended) throw unattendedRefusal(phrase`Whether ${node} still meets its requirements`);
  change.tracker.markRequested(node, "flags");
  upgradeStamps(change, node);
  change.set(node, stampProperties(stampsConfirming(plan, node, requirements)));
  change.log(node, { type: "rechecked", verdict, requirements: requirements.map(labelOf).join(", ") });
  if (verdict === "confirm") return dropSettledFlags(change, node);

  if (isFinished(node) || node.rollUp.own === "in-review")
    changeStatus(change, node, { action: "recheck", to: "todo" });
  for (const { title } of requirements) addReworkBox(change, node, `It meets "${title}" as that reads now`);
}
