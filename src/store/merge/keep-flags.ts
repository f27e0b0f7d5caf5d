import { NODE, type Requirement } from "../../domain/plan/item";
import { flagsWhileOpen } from "../../domain/recheck";
import { opposite, SIDES } from "./match-files";
import type { PlanMerge } from "./plan-merge";

/** Work that one side finished keeps the flags that the other side's new requirements put on it meanwhile. */
export function keepFlags(merge: PlanMerge): void {
  for (const [node, file] of merge.items()) {
    const open = SIDES.find((side) => file[side] && file[side].own !== "done" && file[opposite(side)]?.own === "done");
    const plan = merge.overlay.planAround(node.path);
    if (!open || !plan || !NODE.has(node) || node.rollUp.own !== "done") continue;
    const isChangedThere = ({ path }: Requirement): boolean => {
      const rule = merge.fileAt(path);
      return rule?.[open]?.content !== rule?.base?.content;
    };
    const ids = flagsWhileOpen(plan, node).flatMap(({ requirement }) =>
      isChangedThere(requirement) ? requirement.id : [],
    );
    if (ids.length > 0)
      merge.overlay.set(node, { open_rechecks: [...new Set([...(node.note.openRechecks ?? []), ...ids])] });
  }
}
