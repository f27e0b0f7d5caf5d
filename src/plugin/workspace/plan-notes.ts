import type { App, TFile } from "obsidian";
import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../../views/host";
import type { LazyHost } from "../host/lazy-host";
import { seemsPartOfPlan } from "../vault/project-notes";

export function planAround({ index }: Host, path: string): Plan | undefined {
  const folder = index.projectFolderOf(path);
  return folder === undefined ? undefined : index.planIn(folder);
}

export function itemAt(host: Host, path: string): { plan: Plan; item: Item } | undefined {
  const plan = planAround(host, path);
  const item = plan?.project.path === path ? plan.project : plan?.at(path);
  return plan && item && { plan, item };
}

/** Answers at once: for certain if the plan has been read, and else from Obsidian's cache. */
export function mayBeInPlan(app: App, { current }: LazyHost, file: TFile): boolean {
  return current ? itemAt(current, file.path) !== undefined : seemsPartOfPlan(app, file);
}
