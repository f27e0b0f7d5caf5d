import type { PlanNode } from "../../domain/plan/node";
import { setDependencies } from "../../operations/hierarchy/set-dependencies";
import { tryOperation } from "../actions/run-operation";
import type { CanvasContext } from "../canvas/canvas-context";
import { showPicker } from "../controls/picker";
import type { MenuEntry, MenuPosition } from "../host";
import type { Arrow, Dependency } from "./arrows";

const MAX_MENU_ENTRIES = 12;

export function addArrow({ host, plan }: CanvasContext, { node, on }: Dependency): unknown {
  return tryOperation(host, plan, setDependencies, { node: node.ref, add: [on.ref] });
}

function removeArrow({ host, plan }: CanvasContext, { node, on }: Dependency): unknown {
  return tryOperation(host, plan, setDependencies, { node: node.ref, remove: [on.ref] });
}

export function showArrowMenu(canvas: CanvasContext, { dependencies, from, to }: Arrow, place: MenuPosition): void {
  const entries = dependencies.slice(0, MAX_MENU_ENTRIES).map((dependency): MenuEntry => ({
    title: `Remove ${dependency.on.title} → ${dependency.node.title}`,
    icon: "unlink",
    run: () => removeArrow(canvas, dependency),
  }));
  const folded = [from, to].flatMap((box) => (box.folded && box.node) || []);
  if (folded.length > 0) {
    const run = (): void => canvas.tree.fold(folded, false);
    entries.push({ title: "Unfold its ends", icon: "chevrons-up-down", section: "fold", run });
  }
  canvas.host.showMenu(entries, place);
}

export async function pickArrowToRemove(
  canvas: CanvasContext,
  node: PlanNode,
  { within }: MenuPosition,
): Promise<void> {
  const on = await showPicker(within, `${node.title} no longer depends on`, node.dependsOn);
  if (on) await removeArrow(canvas, { node, on });
}
