import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { ImportedPlan } from "../../formats/imported-plan";
import { releaseProperty } from "../releases/set-release";
import { addText } from "../transfer/placing/add-text";
import { releaseNamed } from "../transfer/placing/place-releases";
import type { Placement } from "../transfer/placing/placement";
import { asTag, listOrNothing } from "./create-node";

/**
 * Gives the nodes that an outline repeats the text and fields that they lack. It replaces nothing, since a person
 * may have decided otherwise since; `kept` says where the outline differs.
 */
export function fillInMatches(placement: Placement, sketch: ImportedPlan): { filledIn: PlanNode[]; kept: string[] } {
  const { change, placed, matched } = placement;
  const filledIn: PlanNode[] = [];
  const kept: string[] = [];
  for (const { key, body, priority, release: releaseName, status, level, tags, files } of sketch.nodes) {
    const node = placed.get(key);
    if (!node || !NODE.has(node) || !matched.has(node) || node.note.broken) continue;
    const { note } = node;
    const compare = (name: string, wanted: string | undefined, actual: string) => {
      if (wanted !== undefined && wanted.toLowerCase() !== actual.toLowerCase())
        kept.push(`${node.title}: ${name} ${actual}`);
    };
    const extended = (own: readonly string[], wanted: string[]) =>
      wanted.every((value) => own.includes(value)) ? undefined : listOrNothing([...own, ...wanted]);
    const release =
      releaseName !== undefined && note.release === undefined ? releaseNamed(placement, releaseName) : undefined;
    const missing = Object.entries({
      priority: note.priority ? undefined : priority,
      release: releaseProperty(change, release),
      tags: extended(note.tags, tags.map(asTag)),
      files: extended(note.files, files),
    }).filter(([, value]) => value !== undefined);
    if (missing.length > 0) change.set(node, Object.fromEntries(missing));
    if (body) addText(change, node, body);
    if (change.written.has(node.id)) filledIn.push(node);

    compare("priority", priority, node.priority);
    compare("release", releaseName === node.release?.id ? undefined : releaseName, node.release?.title ?? "none");
    compare("level", level, node.level);
    if (status !== "todo") compare("status", status, node.status);
  }
  return { filledIn, kept };
}
