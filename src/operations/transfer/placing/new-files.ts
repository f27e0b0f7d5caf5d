import type { Item } from "../../../domain/plan/item";
import { ownFileDoc, type ImportedPlan } from "../../../formats/imported-plan";
import { shareOfNewLines } from "./add-text";

/** A node from an earlier import keeps its text, so a file that was written for it since becomes a document on it. */
export function addNewFilesAsDocs({ nodes, docs }: ImportedPlan, imported: ReadonlyMap<string, Item>): void {
  for (const node of nodes) {
    const earlier = imported.get(node.key);
    if (!earlier || !node.hasOwnFile || !node.body) continue;
    const doc = ownFileDoc(node, node.body);
    if (!imported.has(doc.key) && shareOfNewLines(earlier, node.body) <= 0.5) continue;
    docs.push(doc);
    node.body = "";
  }
}
