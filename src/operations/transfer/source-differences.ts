import { isClosed } from "../../domain/life-cycle/status-traits";
import { bodyOf } from "../../domain/note";
import { DOC, labelOf, NODE, REQUIREMENT, type Item } from "../../domain/plan/item";
import {
  notesOf,
  type ImportedNode,
  type ImportedNote,
  type ImportedPlan,
  type ImportedRequirement,
  type ImportWarning,
} from "../../formats/imported-plan";
import { shareOfNewLines } from "./placing/add-text";
import type { Placement } from "./placing/placement";

const toFollow = (difference: string, call: string): string => `${difference}. To follow the source: ${call}`;

/** Where the notes that were already there are not what the source says now, with the call that mends each. */
export function sourceDifferences(placement: Placement, importedPlan: ImportedPlan): ImportWarning[] {
  const compare = <T extends ImportedNote>(
    notes: readonly T[],
    differences: (note: T, item: Item) => (string | false)[],
  ): ImportWarning[] =>
    notes.flatMap((note) => {
      const item = placement.placed.get(note.key);
      if (!item || !placement.matched.has(item)) return [];
      const name = note.title === item.title ? labelOf(item) : `${labelOf(item)} → ${note.title}`;
      return differences(note, item).flatMap((what) => (what ? { what, item: name } : []));
    });
  return [
    ...compare(importedPlan.requirements, requirementDifferences),
    ...missingFromSource(placement, importedPlan),
    ...compare(importedPlan.nodes, (node, item) => nodeDifferences(node, item, placement)),
    ...compare([...importedPlan.docs, ...importedPlan.lessons], ({ body }, item) => [
      !hasText(item, body) && toFollow("Its text differs", "update_doc with text"),
    ]),
  ];
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const hasText = (item: Item, text: string): boolean => oneLine(bodyOf(item.note)) === oneLine(text);

function requirementDifferences({ title, body, status }: ImportedRequirement, item: Item): (string | false)[] {
  if (!REQUIREMENT.has(item)) return [];
  const own = item.note.status;
  return [
    own !== status &&
      toFollow(`Is ${status} in the source, and stays ${own} here`, `update_requirement with status ${status}`),
    (own !== "retired" || status !== "retired") &&
      (item.title !== title || !hasText(item, body)) &&
      toFollow("Its wording differs", "update_requirement with title and text"),
  ];
}

function nodeDifferences(
  { title, body, status }: ImportedNode,
  node: Item,
  { created }: Placement,
): (string | false)[] {
  if (!NODE.has(node)) return [];
  const wanted = status ?? (node.rollUp.own === "draft" ? "todo" : node.status);
  const stays = `Is ${wanted} in the source, and stays ${node.status} here`;
  // Work that was done here must not be undone because nobody ticked it there.
  const isAhead = node.status === "done" || (wanted === "todo" && node.status !== "draft");
  const hasOwnStatus = node.rollUp.isLeaf || node.rollUp.own === "draft";
  return [
    hasOwnStatus && wanted !== node.status && (isAhead ? stays : toFollow(stays, `update_node with status ${wanted}`)),
    node.title !== title && toFollow("Its title differs", "update_node with title"),
    shareOfNewLines(node, body) > 0 && toFollow("Lacks some of the source's text", "update_node with text or append"),
    node.dependsOn.some((other) => created.has(other)) && "Was there before, and now also waits for new work",
  ];
}

/** The files may be only a part of the source, so a missing node is named without all that is below or on it. */
function missingFromSource({ imported }: Placement, importedPlan: ImportedPlan): ImportWarning[] {
  const keys = new Set(notesOf(importedPlan).map(({ key }) => key));
  const missing = new Set<Item | undefined>([...imported].flatMap(([key, item]) => (keys.has(key) ? [] : item)));
  const adviceFor = (item: Item): string | false => {
    if (NODE.has(item))
      return !isClosed(item.status) && !missing.has(item.parent) && "update_node with status cancelled";
    if (!REQUIREMENT.has(item) && !DOC.has(item)) return false;
    if (item.targets.length > 0 && item.targets.every((node) => missing.has(node))) return false;
    if (DOC.has(item)) return "delete its note";
    return item.note.status !== "retired" && "update_requirement with status retired";
  };
  return [...missing].flatMap((item) => {
    const advice = item && adviceFor(item);
    if (!advice) return [];
    return {
      what: `Was imported before, and is not in these files. If the source dropped it: ${advice}`,
      item: labelOf(item),
    };
  });
}
