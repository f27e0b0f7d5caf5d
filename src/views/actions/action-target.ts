import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Host, MenuPlace } from "../host";

/** The nodes that an action is for. `node` is the one that was pointed at, and is among them. */
export interface ActionTarget {
  readonly host: Host;
  readonly plan: Plan;
  readonly node: PlanNode;
  readonly nodes: readonly PlanNode[];
  readonly place: MenuPlace;
}

export function actionTarget(host: Host, plan: Plan, node: PlanNode, place: MenuPlace): ActionTarget {
  return { host, plan, node, nodes: [node], place };
}
