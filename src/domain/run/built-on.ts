import { subtrees, type PlanNode } from "../plan/node";

/** The finished tasks of runs that depend on a node, directly or through others. */
export function workBuiltOn(node: PlanNode): PlanNode[] {
  const found = new Set([node]);
  for (const each of found) {
    const dependants = [each, ...each.ancestors].flatMap((above) => [...above.dependants]);
    for (const other of subtrees(dependants)) if (other.note.content.history.merged) found.add(other);
  }
  return [...found].slice(1);
}
