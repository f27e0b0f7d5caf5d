import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";

export function currentPlan({ index, selection: attention }: Host, folder = attention.project): Plan | undefined {
  return (folder === undefined ? undefined : index.planIn(folder)) ?? index.plans[0];
}

export function planContaining({ index }: Host, path: string): Plan | undefined {
  const folder = index.projectFolderOf(path);
  return folder === undefined ? undefined : index.planIn(folder);
}

export function itemAt(host: Host, path: string): { plan: Plan; item: Item } | undefined {
  const plan = planContaining(host, path);
  const item = plan?.at(path);
  return plan && item && { plan, item };
}

/** The selected notes that still exist, if they are this plan's. */
export function selectedIn({ selection: attention }: Host, plan: Plan): Item[] {
  return attention.project === plan.folder ? attention.selection.flatMap((ref) => plan.byRef(ref) ?? []) : [];
}

export function select(host: Host, plan: Plan, ...items: readonly Item[]): void {
  host.selection.select(
    plan.folder,
    items.map((item) => item.ref),
  );
}

/** Makes the current project last from one start to the next. */
export function persistCurrentProject(host: Host): void {
  const { selection: attention } = host;
  attention.project = host.recall("project");
  attention.subscribe(() => host.remember("project", attention.project ?? ""));
}
