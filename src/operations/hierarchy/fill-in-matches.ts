import type { NodeNote } from "../../domain/note";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import {
  EDITABLE_PROPERTIES,
  plainChanges,
  textsOf,
  type PlainNodeProperty,
  type TypedValue,
} from "../../domain/properties/plain-properties";
import type { NoteChanges } from "../../domain/properties/tables";
import type { ImportedPlan } from "../../formats/imported-plan";
import { releaseProperty } from "../releases/set-release";
import { addText } from "../transfer/placing/add-text";
import { releaseNamed } from "../transfer/placing/place-releases";
import type { Placement } from "../transfer/placing/placement";

/**
 * Gives the nodes that an outline repeats the text and fields that they lack. It replaces nothing, since a person
 * may have decided otherwise since; `kept` says where the outline differs.
 */
export function fillInMatches(
  placement: Placement,
  importedPlan: ImportedPlan,
): { filledIn: PlanNode[]; kept: string[] } {
  const { change, placed, matched } = placement;
  const filledIn: PlanNode[] = [];
  const kept: string[] = [];
  for (const item of importedPlan.nodes) {
    const { key, body, priority, release: releaseName, status, level } = item;
    const node = placed.get(key);
    if (!node || !NODE.has(node) || !matched.has(node) || node.note.broken) continue;
    const { note } = node;
    const compare = (name: string, wanted: string | undefined, actual: string) => {
      if (wanted !== undefined && wanted.toLowerCase() !== actual.toLowerCase())
        kept.push(`${node.title}: ${name} ${actual}`);
    };
    const release =
      releaseName !== undefined && note.release === undefined ? releaseNamed(placement, releaseName) : undefined;
    const missing = Object.entries({
      priority: note.priority ? undefined : priority,
      release: releaseProperty(change, release),
      ...plainChanges(EDITABLE_PROPERTIES, (property) => withMissing(note, property, item[property.name])),
    }).filter(([, value]) => value !== undefined);
    if (missing.length > 0) change.set<NoteChanges>(node, Object.fromEntries(missing));
    if (body) addText(change, node, body);
    if (change.written.has(node.id)) filledIn.push(node);

    compare("priority", priority, node.priority);
    compare("release", releaseName === node.release?.id ? undefined : releaseName, node.release?.title ?? "none");
    compare("level", level, node.level);
    if (status !== "todo") compare("status", status, node.status);
  }
  return { filledIn, kept };
}

/** A list gains the items that it lacks. Any other property is set only if it has no value. */
function withMissing(note: NodeNote, property: PlainNodeProperty, typed: TypedValue = []): TypedValue | undefined {
  const { type, key } = property;
  const present = textsOf(note, property);
  const missing = [type.write([typed].flat(), key) ?? []]
    .flat()
    .map(String)
    .filter((text) => !present.includes(text));
  return missing.length > 0 && (type.input.kind === "list" || present.length === 0)
    ? [...present, ...missing]
    : undefined;
}
