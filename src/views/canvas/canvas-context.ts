import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NODE, type Item } from "../../domain/plan/item";
import { useRevealAdded } from "../navigation/added";
import { selectedIn } from "../navigation/current-plan";
import type { ViewProps } from "../view";
import { NEW_KEY } from "./box-tree";
import { bringIntoView } from "./pan-zoom";
import type { Box, Scene } from "./scene";
import { useCanvasViewport, type CanvasViewport } from "./use-canvas-viewport";
import type { CanvasState, VisibleTree } from "./use-visible-tree";

/** What the parts of a canvas share: the visible tree, its layout, the viewport and the selection. */
export interface CanvasContext extends ViewProps<CanvasState> {
  readonly tree: VisibleTree;
  readonly scene: Scene;
  readonly viewport: CanvasViewport;
  readonly selection: readonly Item[];
  /** The card that the keys act on. */
  readonly active: Box | undefined;
  /** While true, a click or tap adds to the selection, as with Ctrl. It turns off when the selection is cleared. */
  readonly isMultiSelect: boolean;
  readonly setMultiSelect: (isOn: boolean) => void;
  /** Gives the badge for work that could start now. Only the building blocks view has it. */
  readonly readiness?: (box: Box) => string | undefined;
}

export function useCanvasContext(
  props: ViewProps<CanvasState>,
  tree: VisibleTree,
  scene: Scene,
  layoutKey = "",
): CanvasContext {
  const { host, plan, state } = props;
  const selection = selectedIn(host, plan);
  const last = selection.at(-1);
  const active = last && scene.byKey.get(last.ref);
  const contentKey = JSON.stringify([tree.focus?.ref, state.query, state.filter, state.hidesDone, layoutKey]);
  const viewport = useCanvasViewport(props, scene, contentKey, scene.byKey.get(NEW_KEY) ?? active);

  const revealKey = `${contentKey} ${last?.ref}`;
  const revealed = useRef(state.anchor && revealKey);
  /** Unfolds the way to a node, or pans to it if that is open. Returns whether it is done. */
  const reveal = (item: Item | undefined): boolean => {
    if (!viewport.graph) return false;
    const ancestors = item && NODE.has(item) ? item.ancestors : [];
    const isFoldedAway = ancestors.some(({ ref }) => scene.byKey.get(ref)?.folded);
    const box = item && scene.byKey.get(item.ref);
    if (isFoldedAway) tree.fold(ancestors, false);
    else revealed.current = revealKey;
    if (box) bringIntoView(viewport.graph, box);
    return !isFoldedAway;
  };
  // A newly selected node is revealed only once, so that the person can fold it away again.
  useLayoutEffect(() => void (revealKey === revealed.current || state.embedded || reveal(last)));
  useRevealAdded(props, reveal);
  const [isMultiSelect, setMultiSelect] = useState(false);
  useLayoutEffect(() => void (last || setMultiSelect(false)), [last]);
  return { ...props, tree, scene, viewport, selection, active, isMultiSelect, setMultiSelect };
}

/** The card that contains an event's target. */
export function boxContaining(
  { scene }: CanvasContext,
  target: EventTarget | null,
): { box: Box; element: HTMLElement } | undefined {
  const element = (target as Element).closest<HTMLElement>(".va-box");
  const box = scene.byKey.get(element?.dataset.key ?? "");
  return element && box ? { box, element } : undefined;
}

export function toggleFold({ tree, viewport }: CanvasContext, { key, node, folded }: Box): void {
  viewport.anchorKey.current = key;
  if (node) tree.fold([node], folded === 0);
}

export function focusCanvas({ viewport }: CanvasContext): void {
  viewport.area.current?.querySelector<HTMLElement>("[role=tree]")?.focus({ preventScroll: true });
}
