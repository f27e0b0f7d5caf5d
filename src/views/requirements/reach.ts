import { nodesBoundBy } from "../../domain/inheritance";
import { isCounted } from "../../domain/life-cycle/status-traits";
import { supersededChain } from "../../domain/overrides";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { flaggedByRequirement } from "../../domain/recheck";
import type { Progress } from "../../domain/statistics";

/** The nodes that one requirement applies to, and their progress. */
export interface Reach extends Progress {
  readonly requirement: Requirement;
  readonly nodes: ReadonlySet<PlanNode>;
  readonly flagged: ReadonlySet<PlanNode>;
  /** The active requirements that replace it somewhere. */
  readonly overriders: readonly Requirement[];
}

export function reachFor(plan: Plan, requirement: Requirement): Reach {
  const nodes = nodesBoundBy(plan, requirement);
  const tasks = nodes.filter((node) => node.rollUp.isTask && countsTowardsProgress(node));
  return {
    requirement,
    nodes: new Set(nodes),
    total: tasks.length,
    done: tasks.filter(({ status }) => status === "done").length,
    flagged: new Set(flaggedByRequirement(plan).get(requirement)),
    overriders: plan.requirements.filter(
      (other) => other !== requirement && other.note.status === "active" && supersededChain(other).has(requirement),
    ),
  };
}

const countsTowardsProgress = (node: PlanNode): boolean =>
  isCounted(node.status) && (!node.parent || countsTowardsProgress(node.parent));
