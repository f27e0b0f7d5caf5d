import type { App, TFile } from "obsidian";
import { itemAt } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import { seemsPartOfPlan } from "../vault/project-notes";

/** Exact once the plan is loaded. Before that, a guess from Obsidian's metadata cache. */
export function mayBeInPlan(app: App, { current }: LazyHost, file: TFile): boolean {
  return current ? itemAt(current, file.path) !== undefined : seemsPartOfPlan(app, file);
}
