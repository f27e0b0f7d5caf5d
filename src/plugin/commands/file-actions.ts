import type { TAbstractFile } from "obsidian";
import { NODE, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { actionTarget } from "../../views/actions/action-target";
import { showNodeMenu } from "../../views/actions/node-actions";
import { askToApplyCanvas } from "../../views/apply-canvas";
import type { Host, MenuEntry, MenuPosition } from "../../views/host";
import { itemAt, planContaining, select } from "../../views/navigation/current-plan";
import { type CommandContext } from "./command-context";
import { withCurrentPlan } from "./plan-actions";

export { importFrom } from "./import-export";

/** The view that best shows each kind of note. */
const VIEW_FOR_NOTE_TYPE: Record<Item["note"]["type"], string> = {
  project: "wbs",
  node: "wbs",
  release: "story-map",
  requirement: "requirements",
  workflow: "workflow",
  lesson: "inspector",
  proposal: "activity",
  doc: "inspector",
  diagram: "inspector",
  unreadable: "inspector",
};

export function showInPlan(file: TAbstractFile, { host }: CommandContext): void {
  const { item } = selectNote(host, file);
  host.openView(VIEW_FOR_NOTE_TYPE[item.note.type]);
}

export function showActions(file: TAbstractFile, { host, x, y, within }: CommandContext & MenuPosition): void {
  const { plan, item } = selectNote(host, file);
  const place = { x, y, within };
  const inspect: MenuEntry = {
    title: "Show in the inspector",
    icon: "panel-right",
    section: "open",
    run: () => host.openView("inspector"),
  };
  if (NODE.has(item)) showNodeMenu(actionTarget(host, plan, item, place), [inspect]);
  else inspect.run();
}

/** Adds a canvas to the project whose folder contains it, or else to the current project. */
export function applyCanvas({ path }: TAbstractFile, context: CommandContext): unknown {
  const { host, within } = context;
  return withCurrentPlan((current) =>
    askToApplyCanvas(host, planContaining(host, path) ?? current, within, { canvas: path }),
  )(context);
}

function selectNote(host: Host, { path }: TAbstractFile): { plan: Plan; item: Item } {
  const found = itemAt(host, path);
  if (!found)
    throw new Refusal("bad-input", `${path} is not part of the plan: it has neither a known type nor a parent.`);
  select(host, found.plan, found.item);
  return found;
}
