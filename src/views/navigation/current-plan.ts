import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";

export function currentPlan({ index, selection }: Host, folder = selection.project): Plan | undefined {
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

/** The selected notes that still exist. Empty if the selection is in another project. */
export function selectedIn({ selection }: Host, plan: Plan): Item[] {
  return selection.project === plan.folder ? selection.refs.flatMap((ref) => plan.byRef(ref) ?? []) : [];
}

export function select(host: Host, plan: Plan, ...items: readonly Item[]): void {
  host.selection.select(
    plan.folder,
    items.map((item) => item.ref),
  );
}

/** Restores the current project from the device, and saves it whenever it changes. */
export function persistCurrentProject(host: Host): void {
  const { selection } = host;
  selection.project = host.loadLocal("project");
  selection.subscribe(() => host.saveLocal("project", selection.project ?? ""));
}
