import { readSource } from "../../src/formats/import/read-source";
import type { ImportedPlan } from "../../src/formats/imported-plan";

export async function importedPlanOf(files: Record<string, string>): Promise<ImportedPlan> {
  return (await readSource(Object.entries(files).map(([path, text]) => ({ path, text })))).importedPlan;
}

/** The titles, indented by depth. */
export function treeOf({ nodes }: ImportedPlan, withStatus = false): string[] {
  const depths = new Map();
  return nodes.map(({ key, parent, title, status }) => {
    depths.set(key, (depths.get(parent) ?? -1) + 1);
    return "  ".repeat(depths.get(key)) + title + (withStatus && status ? `: ${status}` : "");
  });
}

export const warningsOf = ({ warnings }: ImportedPlan): string[] =>
  warnings.map(({ what, item }) => `${what} | ${item}`);
