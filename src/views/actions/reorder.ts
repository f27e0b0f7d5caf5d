import { topmost, type PlanNode } from "../../domain/plan/node";
import type { MenuEntry } from "../host";
import type { Drop, Point } from "../input/drag-preview";
import type { KeyBindings } from "../input/keys";
import type { ActionTarget } from "./action-target";
import { moveUnder } from "./node-dialogs";

export type DropPosition = NonNullable<Drop["mark"]>;

/** Moves nodes into or beside `other`. Without `other`, they go into the project. */
export function moveNextTo(
  { host, plan, nodes, place }: ActionTarget,
  position: DropPosition,
  other: PlanNode | undefined,
): Promise<boolean> {
  const moving = new Set(topmost(nodes));
  const parent = position === "into" ? other : other?.parent;
  const siblings = parent?.children ?? plan.roots;
  const from = siblings.indexOf(other as PlanNode) + (position === "after" ? 1 : 0);
  const before = position === "into" ? undefined : siblings.slice(from).find((sibling) => !moving.has(sibling));
  const inOrder = plan.nodes.filter((each) => moving.has(each));
  return moveUnder(host, plan, place.within, inOrder, parent, before);
}

/** A drop near the edges that face an element's siblings goes before or after it. Anywhere else it goes into it. */
export function dropPositionAt(element: Element, { x, y }: Point, isInRow = false): DropPosition {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [along, end] = isInRow ? [(x - left) / width, 0.15] : [(y - top) / height, 0.25];
  return along > end && along < 1 - end ? "into" : along < 0.5 ? "before" : "after";
}

/** An outliner's moves: up, down, indent and outdent. Each is undefined where it isn't possible. */
export type Steps = Record<"earlier" | "later" | "in" | "out", (() => unknown) | undefined>;

/** The shown entries around one that is to move. It has no `parent` to step out of at the top level. */
type Neighbours<Entry> = Record<"previous" | "next" | "parent", Entry | undefined>;

export function stepsAmong<Entry>(
  { previous, next, parent }: Neighbours<Entry>,
  move: (position: DropPosition, other: Entry) => unknown,
): Steps {
  const step = (position: DropPosition, other: Entry | undefined): Steps["in"] =>
    other === undefined ? undefined : () => move(position, other);
  return {
    earlier: step("before", previous),
    later: step("after", next),
    in: step("into", previous),
    out: step("after", parent),
  };
}

/** Alt with an arrow along the siblings reorders, and across them changes the parent. */
export function stepKeys(steps: Steps, isInRow = false): KeyBindings {
  const keys = isInRow
    ? { Left: steps.earlier, Right: steps.later, Up: steps.out, Down: steps.in }
    : { Up: steps.earlier, Down: steps.later, Left: steps.out, Right: steps.in };
  // An impossible step is bound too, or the key would take a browser back a page.
  return Object.fromEntries(Object.entries(keys).map(([arrow, step]) => [`Alt+Arrow${arrow}`, () => step?.()]));
}

export function stepEntries({ earlier, later }: Steps, isInRow = false): MenuEntry[] {
  const entries: (MenuEntry | undefined)[] = [
    earlier && { title: "Move earlier", icon: isInRow ? "arrow-left" : "arrow-up", section: "edit", run: earlier },
    later && { title: "Move later", icon: isInRow ? "arrow-right" : "arrow-down", section: "edit", run: later },
  ];
  return entries.filter((entry) => entry !== undefined);
}
