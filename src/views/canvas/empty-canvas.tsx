import type { VNode } from "preact";
import { EmptyState } from "../controls/buttons";
import { NoOpenWork } from "../navigation/display-options";
import { NothingFound } from "../navigation/search";
import type { CanvasContext } from "./canvas-context";

/** Says why a canvas has no nodes, with the button that changes it. */
export function EmptyCanvas({
  canvas,
  onAdd,
}: {
  canvas: CanvasContext;
  onAdd: (within: HTMLElement) => void;
}): VNode | null {
  const { plan, tree, setState } = canvas;
  const { root, focus, isFiltered } = tree;
  if (root.children.length > 0 || (focus && !root.isContext)) return null;
  if (isFiltered) return <NothingFound {...canvas} />;
  if (plan.roots.length > 0) {
    const show = (): void => setState({ showsShipped: true, hidesDone: false });
    return <NoOpenWork onShow={show} />;
  }
  const text = `${plan.project.title} has no work yet. Start with one of its large parts, or ask your agent to plan it.`;
  return <EmptyState icon="network" text={text} action={`Add the first ${plan.levels[0]}`} onAction={onAdd} />;
}
