import type { Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { PlanChange } from "../../store/plan-change";

/** A node's `release` as it is written. `null` stops the inheritance, and `undefined` inherits. */
export function releaseProperty(change: PlanChange, release: Release | null | undefined): string | undefined {
  return release === null ? "none" : release && change.linkTo(release);
}

/** Puts a node in a release or in none, and leaves its note alone if it already inherits that. */
export function putInRelease(change: PlanChange, node: PlanNode, release: Release | undefined): void {
  if (node.release === release) return;
  change.set(node, { release: releaseProperty(change, release ?? (node.parent?.release ? null : undefined)) });
}
