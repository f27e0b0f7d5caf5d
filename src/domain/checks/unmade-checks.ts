import type { PlanNode } from "../plan/node";
import { memoizeByVersion, type Plan } from "../plan/plan";
import { describeCheck } from "./check";
import { dueChecksOf, isCoveredBy, type DueCheck } from "./check-stamps";

const cache = memoizeByVersion(() => new Map<PlanNode, readonly DueCheck[]>());

/** For work in review, the checks that were added or tightened after it was checked. A record without stamps has none. */
export function unmadeChecksOf(plan: Plan, node: PlanNode): readonly DueCheck[] {
  const { stamps, results = [] } = (node.status === "in-review" && node.note.content.history.checks) || {};
  if (!stamps) return [];
  const isNoLongerExcused = ({ check }: DueCheck): boolean =>
    results.some(({ result, name }) => result === "known-to-fail" && name === check.text) &&
    !plan.project.note.knownToFail.includes(check.text);
  const unmade =
    cache(plan).get(node) ??
    dueChecksOf(plan, node).filter((due) => !isCoveredBy(stamps, due.stamp) || isNoLongerExcused(due));
  cache(plan).set(node, unmade);
  return unmade;
}

/** The first few, each with the note that has it. */
export function describeUnmade(checks: readonly DueCheck[], max = 5): string {
  const named = checks.slice(0, max).map(({ check, holder }) => `${describeCheck(check)} in ${holder.title}`);
  return [...named, ...(checks.length > max ? [`and ${checks.length - max} more`] : [])].join(", ");
}
