import type { TAbstractFile } from "obsidian";
import { NODE, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { actionTarget } from "../../views/actions/action-target";
import { showNodeMenu } from "../../views/actions/node-actions";
import { askToApplyCanvas } from "../../views/apply-canvas";
import type { Host, MenuEntry, MenuPlace } from "../../views/host";
import { itemAt, planContaining, select } from "../../views/navigation/current-plan";
import { type CommandContext } from "./command-context";
import { onPlan } from "./plan-actions";

export { importFrom } from "./transfer";

/** Where each kind of note is best seen. */
const HOME_VIEWS: Record<Item["note"]["type"], string> = {
  project: "wbs",
  node: "wbs",
  release: "story-map",
  requirement: "requirements",
  workflow: "workflow",
  doc: "inspector",
  diagram: "inspector",
  unreadable: "inspector",
};

export function showInPlan(file: TAbstractFile, { host }: CommandContext): void {
  const { item } = selectNote(host, file);
  host.openView(HOME_VIEWS[item.note.type]);
}

export function showActions(file: TAbstractFile, { host, x, y, within }: CommandContext & MenuPlace): void {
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

/** To the project that the canvas lies in, or else the current one. */
export function applyCanvas({ path }: TAbstractFile, situation: CommandContext): unknown {
  const { host, within } = situation;
  return onPlan((current) => askToApplyCanvas(host, planContaining(host, path) ?? current, within, { canvas: path }))(
    situation,
  );
}

function selectNote(host: Host, { path }: TAbstractFile): { plan: Plan; item: Item } {
  const found = itemAt(host, path);
  if (!found)
    throw new Refusal("bad-input", `${path} is not part of the plan: it has neither a known type nor a parent.`);
  select(host, found.plan, found.item);
  return found;
}
