import { bodyOf } from "../../../domain/note";
import type { Item, Kind } from "../../../domain/plan/item";
import type { Plan } from "../../../domain/plan/plan";
import { Refusal } from "../../../domain/refusal";
import { notesOf, type ImportedNote, type ImportedPlan } from "../../../formats/imported-plan";
import { propertiesOf } from "../../../store/references";

import type { Placement } from "./placement";

function sourceOf({ note }: Item): string | undefined {
  return note.text.slice(0, note.bodyStart).includes("source") ? propertiesOf(note).text("source") : undefined;
}

export function importedFrom(plan: Plan, format: string): Map<string, Item> {
  const imported = new Map<string, Item>();
  for (const item of plan.items()) {
    const source = sourceOf(item);
    if (source?.startsWith(`${format}/`)) imported.set(source.slice(format.length + 1), item);
  }
  return imported;
}

/** Two plans may both number their tasks from 1. Taking the second for the first would drop it in silence. */
export function refuseOtherPlan(importedPlan: ImportedPlan, imported: ReadonlyMap<string, Item>): void {
  const pairs = notesOf(importedPlan).flatMap((note) => {
    const item = imported.get(note.key);
    return item ? [{ note, item }] : [];
  });
  const isAlike = ({ note, item }: (typeof pairs)[number]) =>
    note.title === item.title || (note.body !== "" && bodyOf(item.note).includes(note.body.slice(0, 80)));
  if (pairs.length < 2 || pairs.some(isAlike)) return;
  const { note, item } = pairs[0]!;
  throw new Refusal(
    "bad-input",
    `This looks like another plan with the same ids as one imported before: ${note.key} is "${note.title}" here, and "${item.title}" in the project. Import it into a project of its own.`,
  );
}

/**
 * The note for an imported item: the one imported from it before, else one of `sameName`, else a new one. Trackers hold
 * many issues with one title, so there a match by title counts only if it came from no import.
 */
export function findOrCreate<T extends Item>(
  placement: Placement,
  kind: Kind<T>,
  note: ImportedNote,
  sameName: readonly T[],
  create: (source: string | undefined) => T,
): T {
  const { format, imported, created, matched, placed } = placement;
  const isFree = (item: Item) => !created.has(item) && !matched.has(item);
  const goesByTitle = format === undefined || format === "markdown";
  const earlier = imported.get(note.key);
  let item =
    earlier && kind.has(earlier) ? earlier : sameName.find((each) => isFree(each) && (goesByTitle || !sourceOf(each)));
  if (item) matched.add(item);
  else {
    item = create(format && `${format}/${note.key}`);
    created.add(item);
  }
  placed.set(note.key, item);
  placement.progress?.(placed.size);
  return item;
}
