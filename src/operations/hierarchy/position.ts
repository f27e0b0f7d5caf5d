import { describeLoop, loopsFrom } from "../../domain/dependency-loops";
import { LIMITS } from "../../domain/limits";
import { phrase } from "../../domain/phrase";
import type { Item } from "../../domain/plan/item";
import { fitsUnder, levelBelow, type PlanNode } from "../../domain/plan/node";
import { ordersToPlace } from "../../domain/plan/order";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";

export function childrenOf(plan: Plan, parent: PlanNode | undefined): readonly PlanNode[] {
  return parent ? parent.children : plan.roots;
}

/** The level for a node under `parent`: the one asked for if it may be there, else the next one down. */
export function levelUnder(plan: Plan, parent: PlanNode | undefined, asked?: string): string {
  const { levels } = plan;
  const level = asked?.toLowerCase() ?? levelBelow(levels, parent);
  if (!levels.includes(level))
    throw new Refusal("bad-input", `"${asked}" is no level of this project. Use ${levels.join(", ")}.`);
  if (parent && !fitsUnder(levels, level, parent.level)) {
    throw new Refusal(
      "bad-input",
      phrase`The level ${level} can't be under the ${parent.level} ${parent}. Use the level ${levelBelow(levels, parent)}, or another parent.`,
    );
  }
  return level;
}

export function requireDepthAllowed(parent: PlanNode | undefined, height = 1): void {
  if (parent && parent.depth + height >= LIMITS.depth) {
    throw new Refusal("over-limit", `A plan is at most ${LIMITS.depth} nodes deep. Use a parent further up.`);
  }
}

type OrderedItem = Item & { note: { order: number | undefined } };

/** The `order` that puts a note before `next`, or last. */
export function orderBefore<T extends OrderedItem>(
  change: PlanChange,
  siblings: readonly T[],
  next: T | undefined,
): number {
  return ordersBefore(change, siblings, next, 1)[0]!;
}

/** The same for `count` notes in a row. Siblings are renumbered only if they leave no gap. */
export function ordersBefore<T extends OrderedItem>(
  change: PlanChange,
  siblings: readonly T[],
  next: T | undefined,
  count: number,
): number[] {
  const index = next ? siblings.indexOf(next) : siblings.length;
  if (index < 0)
    throw new Refusal("bad-input", `"before" has to be a sibling at the new place, and ${next?.title} is not.`);
  const { orders, renumbered } = ordersToPlace(siblings, index, count);
  for (const [sibling, number] of renumbered) if (!sibling.note.broken) change.set(sibling, { order: number });
  return orders;
}

/** Makes an edit, and refuses it if that closes a loop. A loop that was typed by hand before doesn't count. */
export function withoutNewLoops(nodes: readonly PlanNode[], edit: () => void): void {
  const key = (loop: PlanNode[]): string =>
    loop
      .map((node) => node.path)
      .sort()
      .join("\n");
  const known = new Set(loopsFrom(nodes).map(key));
  edit();
  const loop = loopsFrom(nodes).find((each) => !known.has(key(each)));
  if (loop) {
    throw new Refusal(
      "bad-input",
      `That would make work wait on itself: ${describeLoop(loop)}. A node also waits on its ancestors' dependencies, and a parent on its children.`,
    );
  }
}
