import { DOC, WORKFLOW, type Attachment, type Doc, type Item, type Workflow } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import type { Plan } from "./plan/plan";

/**
 * The documents and workflows on a node, its ancestors and the project, nearest first, with what each is attached to.
 */
export function documentsOn(plan: Plan, node: PlanNode | undefined): Map<Doc | Workflow, Item> {
  const owners = new Map<Doc | Workflow, Item>();
  for (let owner = node; owner; owner = owner.parent) {
    // A workflow on an ancestor is relevant only to the nodes that it planned.
    const isRelevant = ({ planned }: Workflow): boolean => owner === node || planned.some((own) => node?.isWithin(own));
    const attached = [...owner.attached.filter(WORKFLOW.has).filter(isRelevant), ...owner.attached.filter(DOC.has)];
    for (const item of attached.sort(byPath)) if (!owners.has(item)) owners.set(item, owner);
  }
  for (const doc of plan.docs) if (doc.projectWide && !owners.has(doc)) owners.set(doc, plan.project);
  return owners;
}

/** Whether a requirement, document or workflow reaches any of the work in a subtree. */
export function reachesSubtree({ projectWide, targets }: Attachment, root: PlanNode): boolean {
  return projectWide || targets.some((node) => node.isWithin(root) || root.isWithin(node));
}
