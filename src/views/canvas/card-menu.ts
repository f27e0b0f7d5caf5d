import { NODE } from "../../domain/plan/item";
import { type ActionTarget } from "../actions/action-target";
import { showNodeMenu } from "../actions/node-actions";
import type { MenuEntry, MenuPlace } from "../host";
import { select } from "../navigation/current-plan";
import { focusEntries } from "../navigation/focus";
import type { Box } from "./scene";
import { toggleFold, type Stage } from "./stage";

/** An action on a selected card is for the whole selection. */
export function subjectAt({ host, plan, selection }: Stage, { node }: Box, place: MenuPlace): ActionTarget | undefined {
  return node && { host, plan, node, nodes: selection.includes(node) ? selection.filter(NODE.has) : [node], place };
}

/** Below a card, for a menu or dialog that the keyboard asked for. */
export function placeAt({ surface }: Stage, box: Box): MenuPlace {
  const within = surface.area.current as HTMLElement;
  const card = within.querySelector(`[data-key="${CSS.escape(box.key)}"]`) ?? within;
  const { left, bottom } = card.getBoundingClientRect();
  return { x: left, y: bottom, within };
}

export function showCardMenu(stage: Stage, box: Box, place: MenuPlace, own: readonly MenuEntry[]): void {
  const { host, plan, selection } = stage;
  const subject = subjectAt(stage, box, place);
  if (box.item && !selection.includes(box.item)) select(host, plan, box.item);
  if (!subject) return host.showMenu(own, place);
  if (subject.nodes.length > 1) return showNodeMenu(subject);
  const fold: MenuEntry = {
    title: box.folded ? "Unfold" : "Fold",
    icon: box.folded ? "chevrons-up-down" : "chevrons-down-up",
    section: "open",
    run: () => toggleFold(stage, box),
  };
  const gather: MenuEntry = {
    title: "Select several",
    icon: "copy-check",
    section: "open",
    run: () => stage.gather(true),
  };
  const canFold = box.parent && box.folded + box.children.length > 0;
  showNodeMenu(subject, [...focusEntries(stage, subject.node), ...(canFold ? [fold] : []), gather, ...own]);
}
