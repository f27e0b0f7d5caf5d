import type { App, TFile } from "obsidian";
import { itemAt } from "../../views/navigation/current-plan";
import type { LazyHost } from "../host/lazy-host";
import { seemsPartOfPlan } from "../vault/project-notes";

/** Answers at once: for certain if the plan has been read, and else from Obsidian's cache. */
export function mayBeInPlan(app: App, { current }: LazyHost, file: TFile): boolean {
  return current ? itemAt(current, file.path) !== undefined : seemsPartOfPlan(app, file);
}
