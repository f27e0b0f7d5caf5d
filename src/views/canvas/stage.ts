import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NODE, type Item } from "../../domain/plan/item";
import { selectedIn } from "../navigation/current-plan";
import type { ViewProps } from "../view";
import type { CanvasState, Outline } from "./outline";
import type { Box, Scene } from "./scene";
import { NEW_KEY } from "./shown-tree";
import { useSurface, type Surface } from "./surface";
import { bringIntoView } from "./viewpoint";

/** All that a canvas's parts share: what is shown, where, and what of it is selected. */
export interface Stage extends ViewProps<CanvasState> {
  readonly outline: Outline;
  readonly scene: Scene;
  readonly surface: Surface;
  readonly selection: readonly Item[];
  /** The card that the keys act on. */
  readonly active: Box | undefined;
  /** A click or tap adds a card to the selection, as with Ctrl. It ends with the selection. */
  readonly isGathering: boolean;
  readonly gather: (isOn: boolean) => void;
  /** In a view of dependencies, the words on a card whose work could start now. */
  readonly readiness?: (box: Box) => string | undefined;
}

export function useStage(props: ViewProps<CanvasState>, outline: Outline, scene: Scene, arrangement = ""): Stage {
  const { host, plan, state } = props;
  const selection = selectedIn(host, plan);
  const last = selection.at(-1);
  const active = last && scene.byKey.get(last.ref);
  const subject = JSON.stringify([outline.focus?.ref, state.query, state.filter, state.hidesDone, arrangement]);
  const surface = useSurface(props, scene, subject, scene.byKey.get(NEW_KEY) ?? active);

  // A node that is selected, here or in another view, is shown once. After that the person may fold it away.
  const wanted = `${subject} ${last?.ref}`;
  const revealed = useRef(state.anchor && wanted);
  useLayoutEffect(() => {
    if (!surface.graph || wanted === revealed.current || state.embedded) return;
    const above = last && NODE.has(last) ? last.ancestors : [];
    if (above.some(({ ref }) => scene.byKey.get(ref)?.folded)) return outline.fold(above, false);
    revealed.current = wanted;
    if (active) bringIntoView(surface.graph, active);
  });
  const [isGathering, gather] = useState(false);
  useLayoutEffect(() => void (last || gather(false)), [last]);
  return { ...props, outline, scene, surface, selection, active, isGathering, gather };
}

/** The card that an element is in. */
export function boxAround(
  { scene }: Stage,
  target: EventTarget | null,
): { box: Box; element: HTMLElement } | undefined {
  const element = (target as Element).closest<HTMLElement>(".va-box");
  const box = scene.byKey.get(element?.dataset.key ?? "");
  return element && box ? { box, element } : undefined;
}

export function toggleFold({ outline, surface }: Stage, { key, node, folded }: Box): void {
  surface.held.current = key;
  if (node) outline.fold([node], folded === 0);
}

export function takeKeyboard({ surface }: Stage): void {
  surface.area.current?.querySelector<HTMLElement>("[role=tree]")?.focus({ preventScroll: true });
}
