import type { Item } from "../../../domain/plan/item";
import type { ImportedPlan } from "../../../formats/imported-plan";
import { shareOfNewLines } from "./add-text";

/** A node from an earlier import keeps its text, so a file that was written for it since becomes a document on it. */
export function addNewFilesAsDocs({ nodes, docs }: ImportedPlan, imported: ReadonlyMap<string, Item>): void {
  for (const node of nodes) {
    const [earlier, key] = [imported.get(node.key), `${node.key}/file`];
    if (!earlier || !node.hasOwnFile || !node.body) continue;
    if (!imported.has(key) && shareOfNewLines(earlier, node.body) <= 0.5) continue;
    docs.push({ key, type: "doc", title: `${node.title}: Details`, body: node.body, attachedTo: [node.key] });
    node.body = "";
  }
}
