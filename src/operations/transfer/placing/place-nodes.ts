import { groupBy } from "../../../domain/multimap";
import { NODE } from "../../../domain/plan/item";
import { fitsUnder, levelBelow, type PlanNode } from "../../../domain/plan/node";
import type { ImportedNode } from "../../../formats/imported-plan";
import { paragraphs } from "../../../formats/note-text";
import { inVersionOrder } from "../../../formats/version-order";
import { createNode } from "../../hierarchy/create-node";
import { findOrCreate } from "./matching";
import { nodeOrders } from "./node-orders";
import { releaseNamed } from "./place-releases";
import type { Placement } from "./placement";

/** `nodes` come parents first. */
export function placeNodes(placement: Placement, nodes: readonly ImportedNode[]): void {
  const { change, placed, imported, format } = placement;
  const { plan } = change;
  const children = groupBy(nodes, (node) => node.parent);
  const isNeeded = ({ key, isGroup }: ImportedNode) =>
    !isGroup || imported.has(key) || children.get(key)?.some((child) => !imported.has(child.key));
  const orderOf = nodeOrders(placement, nodes);
  // Looked up before any is created, so that an imported plan with one title many times stays linear.
  const sameName = groupBy(
    [...new Set(nodes.map(({ title }) => title))].flatMap((title) =>
      plan.names.named(title, NODE).filter((node) => node.title === title),
    ),
    (node) => `${node.parent?.path}/${node.title}`,
  );

  // Another tool's rows name their releases in any order.
  const releases = format ? nodes.flatMap(({ key, release }) => (release && !imported.has(key) ? [release] : [])) : [];
  for (const name of inVersionOrder([...new Set(releases)])) releaseNamed(placement, name);

  for (const node of nodes.filter(isNeeded)) {
    const named = node.parent === undefined ? placement.parent : (placed.get(node.parent) ?? imported.get(node.parent));
    const parent = named && NODE.has(named) ? named : undefined;
    const isOrphan = node.parent !== undefined && !parent && !imported.has(node.key);
    if (isOrphan) placement.errors.push({ kind: "missing parent", item: `${node.title} → ${node.parent}` });
    const note = isOrphan ? { ...node, body: paragraphs(node.body, `Its parent in the source: ${node.parent}`) } : node;

    findOrCreate(placement, NODE, note, sameName.get(`${parent?.path}/${node.title}`) ?? [], (source) => {
      const order = orderOf(node, parent);
      // An outline's leaves will be broken down further; another tool's are the work itself.
      const isWork = format !== undefined && !children.has(node.key);
      // Saves writing the note twice. `placeDependencies` adds those that are placed later, and checks for loops.
      const known = [...new Set(format ? node.dependsOn : [])].flatMap((key) => placed.get(key) ?? []).filter(NODE.has);
      const place = {
        parent,
        order,
        dependencies: known,
        text: note.body,
        // An exported outline has each node's log.
        body: format === "markdown" ? note.body : undefined,
        level: levelFor(placement, node, parent, isWork),
        release: node.release === undefined ? undefined : releaseNamed(placement, node.release),
        isImported: format !== undefined,
        folder: node.isArchived ? "Archive" : undefined,
        source,
      };
      // Several times faster than a spread that adds keys.
      return createNode(change, Object.assign({}, node, place));
    });
  }
}

function levelFor(placement: Placement, node: ImportedNode, parent: PlanNode | undefined, isWork: boolean): string {
  const { levels } = placement.change.plan;
  const wanted = levels.find((level) => level === node.level);
  if (wanted && (!parent || fitsUnder(levels, wanted, parent.level))) return wanted;
  // An issue type such as `bug` is a tag, and no mistake.
  if (wanted || (node.level && !node.tags.includes(node.level))) {
    const under = wanted && parent ? ` under the ${parent.level} ${parent.title}` : "";
    placement.errors.push({ kind: "level", item: `${node.title}: ${node.level}${under}` });
  }
  return isWork ? levels.at(-1)! : levelBelow(levels, parent);
}
