import { blocksChildren } from "./life-cycle/status-traits";
import type { Fault } from "./note";
import { WORKFLOW, type Workflow } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { PHASES } from "./vocabulary";

/** Cancelling a parent cancels the work below it, so nothing waits for that work for ever. */
export function isCancelled(node: PlanNode): boolean {
  return (
    node.status === "cancelled" || (node.parent !== undefined && node.status !== "done" && isCancelled(node.parent))
  );
}

export function isMet(dependency: PlanNode): boolean {
  return dependency.rollUp.delivered || isCancelled(dependency);
}

/** A dependency that names nothing keeps its node waiting. */
export function danglingDependency(node: PlanNode): Fault | undefined {
  const concernsDependencies = (fault: Fault): boolean => fault.property === "depends_on";
  return node.linkFaults.find(concernsDependencies) ?? node.note.faults.find(concernsDependencies);
}

/** The node's dependencies and its ancestors'. */
export function allDependencies(node: PlanNode): PlanNode[] {
  return [...new Set([node, ...node.ancestors].flatMap((each) => each.dependsOn))];
}

export function unmetDependencies(node: PlanNode, isUsable = isMet): PlanNode[] {
  return allDependencies(node).filter((dependency) => !isUsable(dependency));
}

/** The nearest ancestor whose status blocks the work below it. */
export function blockingAncestor(node: PlanNode): PlanNode | undefined {
  return node.ancestors.find((ancestor) => blocksChildren(ancestor.status));
}

/** A workflow that owns this very node, and has not reached `implementing`. */
export function blockingWorkflow(node: PlanNode): Workflow | undefined {
  return node.attached
    .filter(WORKFLOW.has)
    .find(({ note, planned }) => planned.includes(node) && PHASES.indexOf(note.phase) < PHASES.indexOf("implementing"));
}
