import * as z from "zod";
import { LIMITS } from "../domain/limits";
import { groupBy } from "../domain/multimap";
import { messageOf, Refusal } from "../domain/refusal";
import { contentOf } from "./canvas-card";
import { normalizeText } from "./import/normalize";
import {
  emptyImportedPlan,
  importedNode,
  type ImportedNode,
  type ImportedPlan,
  type ImportWarning,
} from "./imported-plan";
import { paragraphs } from "./note-text";

/** A JSON Canvas as a plan. A node's key is its card's id. */
export interface ImportedCanvas extends ImportedPlan {
  /** The link target of each card that shows a note, or contains nothing but a link, by key. */
  readonly links: ReadonlyMap<string, string>;
}

function readCanvasJson(text: string, path: string) {
  const id = z.union([z.string(), z.number()]).transform(String);
  const size = z.coerce.number();
  const optionalText = z.string().nullish();
  const card = z.object({
    id,
    type: z.string(),
    text: optionalText,
    label: optionalText,
    file: optionalText,
    url: optionalText,
  });
  const schema = z.object({
    nodes: z.array(card.extend({ x: size, y: size, width: size, height: size })).nullish(),
    edges: z.array(z.object({ fromNode: id, toNode: id, fromEnd: optionalText, toEnd: optionalText })).nullish(),
  });
  try {
    // Obsidian leaves a new canvas empty, and `trim` also drops a byte order mark.
    const { nodes, edges } = schema.parse(JSON.parse(text.trim() || "{}"));
    return { cards: nodes ?? [], arrows: edges ?? [] };
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const reason = issue ? `${issue.path.join(".") || "the top level"}: ${issue.message}` : messageOf(error);
    throw new Refusal("bad-input", `${path} is not a valid JSON Canvas (${reason}).`);
  }
}

type Canvas = ReturnType<typeof readCanvasJson>;
type Card = Canvas["cards"][number];

/** Cards become nodes, groups their parents, and an arrow from A to B makes B depend on A. */
export function parseCanvas(text: string, path: string): ImportedCanvas {
  const { cards, arrows } = readCanvasJson(text, path);
  if (cards.length > LIMITS.nodesPerCall) {
    throw new Refusal(
      "over-limit",
      `${path} has ${cards.length} cards, and the limit is ${LIMITS.nodesPerCall}. Split it.`,
    );
  }
  const twice = [...groupBy(cards, ({ id }) => id)].find(([, same]) => same.length > 1);
  if (twice) throw new Refusal("bad-input", `Two cards of ${path} have the id "${twice[0]}". Give each its own.`);

  const plan = { ...emptyImportedPlan(), links: new Map<string, string>() };
  const nodes = new Map<string, ImportedNode>();
  const remarks: { card: Card; body: string }[] = [];
  for (const card of cards) {
    const { title, body, link, status } = contentOf(card);
    if (title) nodes.set(card.id, importedNode({ key: card.id, title, body, status }));
    else if (body) remarks.push({ card, body });
    else plan.warnings.push({ what: "Left out, as it has no title", item: card.url ?? `a ${card.type} card` });
    if (link) plan.links.set(card.id, link);
  }

  const titled = cards.filter(({ id }) => nodes.has(id));
  const groups = titled.filter(({ type }) => type === "group").sort((a, b) => areaOf(a) - areaOf(b));
  const inReadingOrder = titled.sort((a, b) => a.y - b.y || a.x - b.x);
  const members = groupBy(inReadingOrder, (card) => groups.find((group) => contains(group, card))?.id);
  const visit = (parent: string | undefined): void => {
    for (const { id } of members.get(parent) ?? []) {
      plan.nodes.push(Object.assign(nodes.get(id) as ImportedNode, { parent }));
      visit(id);
    }
  };
  visit(undefined);
  for (const node of plan.nodes) normalizeText(node, plan);

  const remarkIds = new Set(remarks.map(({ card }) => card.id));
  for (const { card, body } of remarks) {
    const ends = arrows.flatMap(({ fromNode, toNode }) =>
      fromNode === card.id ? toNode : toNode === card.id ? fromNode : [],
    );
    const about = [...ends, groups.find((group) => contains(group, card))?.id]
      .map((id) => nodes.get(id ?? ""))
      .find(Boolean);
    if (about) about.body = paragraphs(about.body, body);
    const what = about
      ? "A remark, so it is text of the node that it points at or lies in"
      : "Left out, as it is a remark";
    plan.warnings.push({ what, item: body.replace(/\s+/g, " ") });
  }
  for (const arrow of arrows) {
    if (!remarkIds.has(arrow.fromNode) && !remarkIds.has(arrow.toNode))
      plan.warnings.push(...addDependency(arrow, nodes));
  }
  return plan;
}

function areaOf({ width, height }: Card): number {
  return width * height;
}

/** By its middle, so that a card drawn a little over the edge still counts. */
function contains(group: Card, card: Card): boolean {
  const x = card.x + card.width / 2 - group.x;
  const y = card.y + card.height / 2 - group.y;
  const canContain = card.type !== "group" || areaOf(group) > areaOf(card);
  return canContain && x >= 0 && x <= group.width && y >= 0 && y <= group.height;
}

/** Adds the arrow's dependency, or returns why it is none. */
function addDependency(arrow: Canvas["arrows"][number], nodes: ReadonlyMap<string, ImportedNode>): ImportWarning[] {
  const [from, to] = [nodes.get(arrow.fromNode), nodes.get(arrow.toNode)];
  const item = `${from?.title ?? "?"} – ${to?.title ?? "?"}`;
  if (!from || !to) return [{ what: "No dependency, as one end is not a node", item }];
  const [pointsBack, pointsOn] = [arrow.fromEnd === "arrow", arrow.toEnd !== "none"];
  if (pointsBack === pointsOn) return [{ what: "No dependency, as the line does not point one way", item }];
  if (pointsOn) to.dependsOn.push(from.key);
  else from.dependsOn.push(to.key);
  return [];
}
