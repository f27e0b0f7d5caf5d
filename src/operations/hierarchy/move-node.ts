import { labelOf, NODE } from "../../domain/plan/item";
import { fitsUnder, levelBelow, subtrees, type PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { settleFormerParent } from "../../store/stored-statuses";
import { field } from "../input";
import { find, findScope, named } from "../naming";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { label } from "../wording";
import { childrenOf, levelUnder, orderBefore, requireRoomBelow, withoutNewLoops } from "./placement";

export const moveNode = defineOperation({
  name: "move_node",
  description: "Move a node with its subtree, or reorder it. Without parent or before, to the top level.",
  input: () => ({
    node: field.line(),
    parent: field.line().optional(),
    before: field.line("The sibling it goes before; else last").optional(),
    level: field.line("Its new level; lowers its subtree as needed").optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const { plan } = change;
      const node = find(plan, NODE, input.node);
      const next = input.before ? find(plan, NODE, input.before) : undefined;
      const parent = input.parent === undefined ? next?.parent : findScope(plan, input.parent);
      const siblings = childrenOf(plan, parent).filter((sibling) => sibling !== node);
      const order = next === node ? node.note.order : orderBefore(change, siblings, next);
      placeNode(change, node, parent, order, input.level);
      change.summary = `moved ${node.title} ${parent ? `under ${parent.title}` : "to the top level"}`;
      return { ...named(node), level: node.level, parent: parent && named(parent) };
    }),
  reply: (node) =>
    `Moved the ${node.level} ${label(node)} ${node.parent ? `under ${label(node.parent)}` : "to the top level"}.`,
});

/** Hangs a node under a parent, or refuses with the reason why it can't be there. */
export function placeNode(
  change: PlanChange,
  node: PlanNode,
  parent: PlanNode | undefined,
  order: number | undefined,
  askedLevel?: string,
): void {
  const former = node.parent;
  if (parent?.isWithin(node))
    throw new Refusal("bad-input", `${labelOf(node)} can't be moved under itself or its own descendant.`);
  requireRoomBelow(parent, heightOf(node));
  const staysPut = parent === former && parent === node.namedParent && (parent !== undefined || !node.note.parent);
  // Without its `parent`, a hand-written note needs a `type` to stay in the plan.
  const asked = askedLevel ?? node.note.level ?? (parent ? undefined : node.level);
  const type = asked && (askedLevel || !staysPut) ? levelUnder(change.plan, parent, asked) : undefined;
  withoutNewLoops([node], () => {
    change.set(node, {
      ...(type && type !== node.note.level && { type }),
      ...(!staysPut && { parent: parent && change.linkTo(parent) }),
      order,
    });
  });
  lowerToFit(change, node);
  settleFormerParent(change, former);
}

function heightOf(node: PlanNode): number {
  return 1 + node.unsortedChildren.reduce((most, child) => Math.max(most, heightOf(child)), 0);
}

function lowerToFit(change: PlanChange, root: PlanNode): void {
  const { levels } = change.plan;
  for (const node of subtrees(root.children)) {
    const fits = !node.parent || !levels.includes(node.level) || fitsUnder(levels, node.level, node.parent.level);
    if (!fits && !node.note.broken) change.set(node, { type: levelBelow(levels, node.parent) });
  }
}
