import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Store } from "../../store/store";

/** By task id: the subtree that this process was offered it in, or took it from. */
const scopes = new WeakMap<Store, Map<string, string | undefined>>();

/** So that an agent that was sent `under` a node is still there when it completes the task. */
export function rememberScope(store: Store, task: string, under: string | undefined): void {
  scopes.set(store, (scopes.get(store) ?? new Map<string, string | undefined>()).set(task, under));
}

export function scopeOf(store: Store, plan: Plan, task: PlanNode): PlanNode | undefined {
  const ref = scopes.get(store)?.get(task.ref);
  const under = ref === undefined ? undefined : plan.byRef(ref);
  return under && NODE.has(under) && task.isWithin(under) ? under : undefined;
}
