import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Host, MenuPosition } from "../host";

/** The nodes that an action applies to. `node` is the one that was clicked, and is always among `nodes`. */
export interface ActionTarget {
  readonly host: Host;
  readonly plan: Plan;
  readonly node: PlanNode;
  readonly nodes: readonly PlanNode[];
  readonly place: MenuPosition;
}

export function actionTarget(host: Host, plan: Plan, node: PlanNode, place: MenuPosition): ActionTarget {
  return { host, plan, node, nodes: [node], place };
}
