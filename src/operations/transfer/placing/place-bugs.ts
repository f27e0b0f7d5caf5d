import { NODE } from "../../../domain/plan/item";
import type { ImportedNode } from "../../../formats/imported-plan";
import { fileBugBeside, setFoundIn } from "../../hierarchy/found-in";
import type { Placement } from "./placement";
import { resolveName } from "./resolve-name";

/** Links new bugs to the tasks that they were found in. */
export function placeBugs(placement: Placement, nodes: readonly ImportedNode[]): void {
  const { change, placed, created, format } = placement;
  for (const { key, foundIn } of nodes) {
    const node = placed.get(key);
    if (!node || !NODE.has(node) || !created.has(node)) continue;
    const task = foundIn === undefined ? undefined : resolveName(placement, NODE, foundIn, node, "missing task");
    if (task) setFoundIn(change, node, task);
    if (!format) fileBugBeside(change, node);
  }
}
