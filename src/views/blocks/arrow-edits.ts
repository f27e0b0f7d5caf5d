import type { PlanNode } from "../../domain/plan/node";
import { setDependencies } from "../../operations/hierarchy/set-dependencies";
import { tryOperation } from "../actions/run-operation";
import type { Stage } from "../canvas/stage";
import { showPicker } from "../controls/picker";
import type { MenuEntry, MenuPlace } from "../host";
import type { Arrow, Dependency } from "./arrows";

const MOST_LISTED = 12;

export function addArrow({ host, plan }: Stage, { node, on }: Dependency): unknown {
  return tryOperation(host, plan, setDependencies, { node: node.ref, add: [on.ref] });
}

function removeArrow({ host, plan }: Stage, { node, on }: Dependency): unknown {
  return tryOperation(host, plan, setDependencies, { node: node.ref, remove: [on.ref] });
}

export function showArrowMenu(stage: Stage, { dependencies, from, to }: Arrow, place: MenuPlace): void {
  const entries = dependencies.slice(0, MOST_LISTED).map((dependency): MenuEntry => ({
    title: `Remove ${dependency.on.title} → ${dependency.node.title}`,
    icon: "unlink",
    run: () => removeArrow(stage, dependency),
  }));
  const folded = [from, to].flatMap((box) => (box.folded && box.node) || []);
  if (folded.length > 0) {
    const run = (): void => stage.outline.fold(folded, false);
    entries.push({ title: "Unfold its ends", icon: "chevrons-up-down", section: "fold", run });
  }
  stage.host.showMenu(entries, place);
}

export async function pickArrowToRemove(stage: Stage, node: PlanNode, { within }: MenuPlace): Promise<void> {
  const on = await showPicker(within, `${node.title} no longer depends on`, node.dependsOn);
  if (on) await removeArrow(stage, { node, on });
}
