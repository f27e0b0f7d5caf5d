import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { ImportedCanvas } from "../../formats/canvas";
import type { ImportWarning, ImportedNode } from "../../formats/imported-plan";
import type { PlanChange } from "../../store/plan-change";
import { importedFrom } from "../transfer/placing/matching";
import { placeDependencies } from "../transfer/placing/place-dependencies";
import { placeNodes } from "../transfer/placing/place-nodes";
import { startPlacement, type Placement } from "../transfer/placing/placement";

export interface PlacedCanvas {
  readonly placement: Placement;
  /** Each a node and what it now also depends on. */
  readonly dependencies: readonly (readonly [PlanNode, PlanNode])[];
  readonly remarks: readonly ImportWarning[];
}

/**
 * Adds what a canvas holds and the plan lacks. It moves, renames and removes nothing, since a person may have
 * decided otherwise since the canvas was drawn.
 */
export function placeCanvas(
  change: PlanChange,
  importedPlan: ImportedCanvas,
  path: string,
  parent?: PlanNode,
): PlacedCanvas {
  const { plan } = change;
  // A new node keeps its card's id, so that it is found again after a rename or a move.
  const source = `canvas/${path.replace(/\.canvas$/, "")}`;
  const imported = importedFrom(plan, source);
  const remarks = [...importedPlan.warnings];
  const foreignCards = new Set<string>();
  for (const card of importedPlan.nodes) {
    const link = importedPlan.links.get(card.key);
    const node =
      link === undefined ? nodeWithSameTitle(plan, card, parent) : onlyOne(plan.names.linked(link, path, NODE));
    if (node && (link !== undefined || !imported.has(card.key))) imported.set(card.key, node);
    if (node || link === undefined) continue;
    foreignCards.add(card.key);
    remarks.push({ what: "Left out with its arrows, as it is not a node of this project", item: link });
  }
  const cards = importedPlan.nodes
    .filter(({ key }) => !foreignCards.has(key))
    .map((card) => ({ ...card, dependsOn: card.dependsOn.filter((key) => !foreignCards.has(key)) }));

  const placement = startPlacement({ change, parent, imported, isDescribed: false, matchesByTitle: () => true });
  placeNodes(placement, cards);
  const nodeAt = (key: string): PlanNode => placement.placed.get(key) as PlanNode;
  const before = new Map(cards.map(({ key }) => [nodeAt(key), new Set(nodeAt(key).dependsOn)]));
  for (const { key, title, parent: group } of cards) {
    const node = nodeAt(key);
    if (placement.created.has(node)) change.set(node, { source: `${source}/${key}` });
    else if (group !== undefined && node.parent !== nodeAt(group))
      remarks.push({ what: "Not moved into its group, as it is already in the plan", item: node.title });
    if (!importedPlan.links.has(key) && node.title !== title)
      remarks.push({ what: "Applied before, and its node keeps its title", item: `${title} is ${node.title}` });
  }
  placeDependencies(placement, cards);
  const dependencies = [...before].flatMap(([node, old]) =>
    node.dependsOn.filter((other) => !old.has(other)).map((other) => [node, other] as const),
  );
  return { placement, dependencies, remarks };
}

/** A card outside every group stands for the one node of its title. In a group, only the group's child can be meant. */
function nodeWithSameTitle(plan: Plan, card: ImportedNode, parent: PlanNode | undefined): PlanNode | undefined {
  if (card.parent !== undefined) return undefined;
  const named = plan.names.named(card.title, NODE);
  return onlyOne(named.filter((node) => node.title === card.title && (!parent || node.isWithin(parent))));
}

function onlyOne(nodes: readonly PlanNode[]): PlanNode | undefined {
  return nodes.length === 1 ? nodes[0] : undefined;
}
