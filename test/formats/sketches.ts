import { readSource } from "../../src/formats/import/read-source";
import type { Sketch } from "../../src/formats/sketch";

export async function sketchOf(files: Record<string, string>): Promise<Sketch> {
  return (await readSource(Object.entries(files).map(([path, text]) => ({ path, text })))).sketch;
}

/** The titles, indented by depth. */
export function treeOf({ nodes }: Sketch, withStatus = false): string[] {
  const depths = new Map();
  return nodes.map(({ key, parent, title, status }) => {
    depths.set(key, (depths.get(parent) ?? -1) + 1);
    return "  ".repeat(depths.get(key)) + title + (withStatus && status ? `: ${status}` : "");
  });
}

export const remarksOf = ({ remarks }: Sketch): string[] => remarks.map(({ what, item }) => `${what} | ${item}`);
