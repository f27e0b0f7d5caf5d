import { phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { fitsUnder, levelBelow, subtrees, topmost, type PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { find, findNodeOrNodes, findScope, named, nodeOrNodesFields } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { keepRelease } from "../releases/set-release";
import { count, inline, label, truncate } from "../text-format";
import { childrenOf, levelUnder, ordersBefore, requireDepthAllowed, withoutNewLoops } from "./position";

export const moveNode = defineOperation({
  name: "move_node",
  destructive: true,
  description: "Move a node with its subtree, or reorder it. Without parent or before, to the top level.",
  input: () => ({
    ...nodeOrNodesFields(),
    parent: field.line().optional(),
    before: field.line("A sibling; else last").optional(),
    level: field.line().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.node ?? input.nodes?.[0] }, (change) => {
      const { plan } = change;
      const nodes = topmost(findNodeOrNodes(plan, NODE, input));
      const next = input.before ? find(plan, NODE, input.before) : undefined;
      const parent = input.parent === undefined ? next?.parent : findScope(plan, input.parent);
      const move = (node: PlanNode, order: number | undefined): void => {
        // When several are moved, `level` applies only to those that don't fit under the parent.
        const keepsLevel = nodes.length > 1 && (!parent || fitsUnder(plan.levels, node.level, parent.level));
        moveUnder(change, node, parent, order, keepsLevel ? undefined : input.level);
      };
      const others = new Set(nodes);
      if (next && others.delete(next)) move(next, next.note.order);
      const siblings = childrenOf(plan, parent).filter((sibling) => !others.has(sibling));
      const orders = others.size > 0 ? ordersBefore(change, siblings, next, others.size) : [];
      [...others].forEach((node, at) => move(node, orders[at]));
      const [first] = nodes as [PlanNode];
      const what = nodes.length > 1 ? count(nodes.length, "node") : first.title;
      change.summary = `moved ${what} ${parent ? `under ${parent.title}` : "to the top level"}`;
      return {
        ...named(first),
        level: first.level,
        moved: truncate(nodes, 10, named),
        parent: parent && named(parent),
      };
    }),
  reply: ({ moved, level, parent }) =>
    `Moved ${moved.total > 1 ? "" : `the ${level} `}${inline(moved)} ${parent ? `under ${label(parent)}` : "to the top level"}.`,
});

/** Moves a node under a parent, or refuses with the reason why it can't be there. */
export function moveUnder(
  change: PlanChange,
  node: PlanNode,
  parent: PlanNode | undefined,
  order: number | undefined,
  askedLevel?: string,
): void {
  const { plan, tracker } = change;
  const { parent: former, release } = node;
  if (parent?.isWithin(node))
    throw new Refusal("bad-input", phrase`${node} can't be moved under itself or its own descendant.`);
  requireDepthAllowed(parent, heightOf(node));
  const staysPut = parent === former && parent === node.namedParent && (parent !== undefined || !node.note.parent);
  // Without its `parent`, a hand-written note needs a `type` to stay in the plan.
  const asked = askedLevel ?? node.note.level ?? (parent ? undefined : node.level);
  const type = asked && (askedLevel || !staysPut) ? levelUnder(change.plan, parent, asked) : undefined;
  const affected = staysPut && !type ? [] : subtrees([node]);
  for (const each of parent ? [parent, ...affected] : affected) tracker.observe(each);
  tracker.observeFlags(plan, affected);
  if (askedLevel) tracker.markRequested(node, "level");
  withoutNewLoops([node], () => {
    change.set(node, {
      ...(type && type !== node.note.level && { type }),
      ...(!staysPut && { parent: parent && change.linkTo(parent) }),
      order,
    });
  });
  lowerToFit(change, node);
  keepRelease(change, node, release);
}

function heightOf(node: PlanNode): number {
  return 1 + node.unsortedChildren.reduce((max, child) => Math.max(max, heightOf(child)), 0);
}

function lowerToFit(change: PlanChange, root: PlanNode): void {
  const { levels } = change.plan;
  for (const node of subtrees(root.children)) {
    const fits = !node.parent || !levels.includes(node.level) || fitsUnder(levels, node.level, node.parent.level);
    if (!fits && !node.note.broken) change.set(node, { type: levelBelow(levels, node.parent) });
  }
}
