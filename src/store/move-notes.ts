import { folderOf, foldName, joinPath, nameOf } from "../domain/paths";
import type { Item } from "../domain/plan/item";
import { pinReferences } from "./pin-references";
import type { PlanChange } from "./plan-change";
import { referencesTo, repoint } from "./references";
import { updateLinksAfterMoves } from "./update-links";

const MAX_FORMER_NAMES = 20;

/** Gives a note a new title and file name. Returns its item, which is a new object if the file moved. */
export async function renameNote<T extends Item>(change: PlanChange, item: T, title: string): Promise<T> {
  if (title === item.title) return item;
  const name = change.freeName(title, item.id, item);
  const path = joinPath(folderOf(item.path), `${name}.md`);
  const formerNames = formerNamesAfterRename(item, name);
  const references = referencesTo(change.plan, item);
  await moveNotes(change, new Map([[item, path]]));
  const moved = change.plan.at(path) as T;
  change.touch(moved);
  change.set(moved, { title: name === title ? undefined : title, former_names: formerNames });
  // Properties that name it by a plain title contain no link, so `moveNotes` has not updated them.
  for (const reference of references)
    repoint(change, { ...reference, path: reference.path === item.path ? path : reference.path }, moved);
  return moved;
}

function formerNamesAfterRename({ note, path }: Item, newName: string): string[] | undefined {
  const names = new Set([...note.formerNames, nameOf(path)].filter((name) => foldName(name) !== foldName(newName)));
  return names.size > 0 ? [...names].slice(-MAX_FORMER_NAMES) : undefined;
}

/** Moves notes, and rewrites links across the vault so that each means what it did. */
export async function moveNotes(change: PlanChange, destinations: ReadonlyMap<Item, string>): Promise<void> {
  const moving = [...destinations].filter(([item, to]) => item.path !== to);
  if (moving.length === 0) return;
  const items = moving.map(([item]) => item);
  // A hand-written note's id comes from its path, so it is stored before the path changes.
  for (const item of items) change.set(item, { id: item.id });
  pinReferences(change, items);
  const broken = items.flatMap((item) => [...change.plan.referrersOf(item)]).filter(({ note }) => note.broken);
  const faultsBefore = new Map(broken.map((referrer) => [referrer, referrer.linkFaults.length]));
  const moves = new Map(moving.map(([item, to]) => [item.path, to]));
  for (const [from, to] of moves) change.transaction.move(from, to);
  const unwritable = await updateLinksAfterMoves(change, moves);
  // A broken note can't be rewritten, and may have named a moved note by its plain title.
  const { plan } = change;
  const orphaned = broken.filter(
    (referrer) => (plan.at(referrer.path)?.linkFaults.length ?? 0) > faultsBefore.get(referrer)!,
  );
  for (const item of new Set([...unwritable, ...orphaned])) change.tracker.report("links-left", item);
}
