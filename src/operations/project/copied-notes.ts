import { derivedId } from "../../domain/ids";
import { groupBy } from "../../domain/multimap";
import { foldName, isInArchive, nameOf } from "../../domain/paths";
import { UNREADABLE, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { JournalEntry } from "../../store/journal-entry";

/** What Obsidian and file managers put around the name of a copy. */
const COPY_NAME = /^(?:copy of )?\0(?: 1|[ _(-]+copy\b.*)?$/;
/** What iCloud, Google Drive, OneDrive and others put after the name of a second version of the same note. */
const VERSION_NAME = /^\0(?: [2-9]| \(\d\)|-(?!copy)\S+|[ .(_-].*conflict.*)$/;

/** The notes that are surely copies of another with their id. `history` is the project's journal, oldest first. */
export function certainCopies(plan: Plan, history: readonly JournalEntry[]): Item[] {
  const sharing = [...plan.items()].filter((item) => item.sharesId);
  const createdIds = sharing.length > 0 ? pathsOfCreatedNotes(history) : new Map<string, string>();
  return [...groupBy(sharing, (item) => foldName(item.id)).values()].flatMap((group) => {
    // A merge leaves two versions of a note that one side shipped. With an id of its own, it would be work again.
    if (new Set(group.map(({ path }) => isInArchive(path, plan.folder))).size > 1) return [];
    const original =
      group.find((item) => createdIds.get(item.path) === item.id) ??
      group.find((item) => hasIdOfItsPath(plan, item)) ??
      group.find((item) => group.every((other) => other === item || looksCopied(plan, other, item)));
    if (!original) return [];
    // A sync service's version may hold the newer text, and is no second piece of work.
    return group.filter((item) => item !== original && !UNREADABLE.has(item) && !isNamed(VERSION_NAME, item, original));
  });
}

/** The ids of the notes that were made on this machine, by where they are now. An edit proves nothing: copies get them too. */
function pathsOfCreatedNotes(history: readonly JournalEntry[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const { notes, edits = [], undoes } of history) {
    const written = new Map(notes.map(({ id, path }) => [path, id]));
    for (const { from, to } of edits) {
      // An undo may bring back a deleted copy.
      const id = from ? ids.get(from.path) : to && !undoes ? written.get(to.path) : undefined;
      if (from) ids.delete(from.path);
      if (to && id) ids.set(to.path, id);
    }
  }
  return ids;
}

function hasIdOfItsPath({ folder }: Plan, { id, note, path }: Item): boolean {
  return id === derivedId(note.type, folder ? path.slice(folder.length + 1) : path);
}

/** The name alone proves nothing: "Marketing" may be a copy of "Marketing copy". */
function looksCopied(plan: Plan, copy: Item, original: Item): boolean {
  const isOnlyOriginalLinked = plan.referrersOf(original).size > 0 && plan.referrersOf(copy).size === 0;
  return isOnlyOriginalLinked && isNamed(COPY_NAME, copy, original);
}

/** In the pattern, `\0` stands for the original's name. */
function isNamed(pattern: RegExp, copy: Item, original: Item): boolean {
  const [name, originalName] = [foldName(nameOf(copy.path)), foldName(nameOf(original.path))];
  return name !== originalName && pattern.test(name.replace(originalName, "\0"));
}
