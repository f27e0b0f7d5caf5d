import { bodyOf } from "../../../domain/note";
import type { Item, Kind } from "../../../domain/plan/item";
import type { Plan } from "../../../domain/plan/plan";
import { Refusal } from "../../../domain/refusal";
import { notesOf, type ImportedNote, type ImportedPlan } from "../../../formats/imported-plan";

import type { Placement } from "./placement";

const sourcePrefix = (format: string, scope?: string): string => `${format}${scope ? `@${scope}` : ""}/`;

export const sourceOf = ({ format, scope }: Placement, key: string): string | undefined =>
  format && sourcePrefix(format, scope) + key;

/** A note from before sources were told apart has no scope, and counts for every one. */
export function importedFrom(plan: Plan, format: string, scope?: string): Map<string, Item> {
  const imported = new Map<string, Item>();
  for (const item of plan.items()) {
    const source = item.note.source;
    const prefix = [sourcePrefix(format), sourcePrefix(format, scope)].find((each) => source?.startsWith(each));
    if (source && prefix) imported.set(source.slice(prefix.length), item);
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

/** An outline or our own export speaks of the project's notes. Any other source never takes another's note for its own. */
export function titleMatching({ isExported, isMatchedByKey }: ImportedPlan, format?: string): (item: Item) => boolean {
  return (item) => format === undefined || isExported === true || (!isMatchedByKey && !item.note.source);
}

/** The note for an imported item: the one imported from it before, else one of `sameName`, else a new one. */
export function findOrCreate<T extends Item>(
  placement: Placement,
  kind: Kind<T>,
  note: ImportedNote,
  sameName: readonly T[],
  create: (source: string | undefined) => T,
): T {
  const { imported, created, matched, placed } = placement;
  const isFree = (item: Item) => !created.has(item) && !matched.has(item);
  const earlier = imported.get(note.key);
  let item =
    earlier && kind.has(earlier) ? earlier : sameName.find((each) => isFree(each) && placement.matchesByTitle(each));
  if (item) matched.add(item);
  else {
    item = create(sourceOf(placement, note.key));
    created.add(item);
  }
  placed.set(note.key, item);
  placement.progress?.(placed.size);
  return item;
}
