import { pickLinked } from "../link-target";
import { Multimap } from "../multimap";
import type { Note } from "../note";
import { foldName, isInArchive, nameOf } from "../paths";
import type { Item, Kind } from "./item";

/** A plan's notes indexed by file name, title and id. */
export class Names {
  private readonly items = new Multimap<string, Item>();
  private readonly byFormerName = new Multimap<string, Item>();

  constructor(private readonly projectFolder: () => string) {}

  /** Returns whether it may change the meaning of links that lead to other notes. */
  add(item: Item): boolean {
    let isShared = false;
    for (const key of keysOf(item.note)) isShared = this.items.add(key, item) || isShared;
    if (isShared) this.markSharedId(item.id);
    else item.sharesId = false;
    for (const key of formerKeysOf(item.note)) this.byFormerName.add(key, item);
    return isShared || item.note.formerNames.length > 0;
  }

  remove(item: Item): void {
    for (const key of keysOf(item.note)) this.items.delete(key, item);
    for (const key of formerKeysOf(item.note)) this.byFormerName.delete(key, item);
    this.markSharedId(item.id);
  }

  withId(id: string): Item[] {
    const key = foldName(id);
    return this.items.get(key).filter((item) => foldName(item.id) === key);
  }

  /** The notes that had this file name before they were renamed. */
  formerlyNamed(name: string): readonly Item[] {
    return this.byFormerName.get(foldName(name));
  }

  /** Where a link in the note at `from` leads: to a file as in Obsidian, else to an id or a title. */
  linked<T extends Item>(target: string, from: string, kind: Kind<T>): T[] {
    const candidates = this.items.get(foldName(nameOf(target)));
    // A link to a renamed note must not pass to a newer note that has its old title.
    const isOutdated = this.formerlyNamed(nameOf(target)).some(kind.has);
    // A bare name that only one note has needs no choosing, whether it is the file's name, the id or the title.
    const [only, other] = candidates;
    if (only && !other && kind.has(only) && !target.includes("/") && !isOutdated) return [only];
    const ofKind = candidates.filter(kind.has);
    const file = pickLinked(target, from, ofKind);
    if (!file) return isOutdated ? [] : this.named(target, kind);
    return target.includes("/") ? [file] : [file, ...this.mergeDuplicatesOf(file, ofKind)];
  }

  /**
   * Two clones can each add a note of one name. Git reports a conflict, unless one was shipped and so moved to the
   * archive. A link to that name is then ambiguous.
   */
  private mergeDuplicatesOf<T extends Item>(file: T, candidates: readonly T[]): T[] {
    const name = foldName(nameOf(file.path));
    const others = candidates.filter(
      (other) => other.id !== file.id && other.note.type === file.note.type && foldName(nameOf(other.path)) === name,
    );
    return [file, ...others].some(({ path }) => isInArchive(path, this.projectFolder())) ? others : [];
  }

  /** What a bare id or title names. More than one result means that it is ambiguous. */
  named<T extends Item>(name: string, kind: Kind<T>): T[] {
    const matches = this.items.get(foldName(name)).filter(kind.has);
    if (matches.length < 2) return matches;
    const byId = matches.filter((item) => item.id === name);
    const exact = byId.length > 0 ? byId : matches.filter((item) => item.title === name);
    return exact.length > 0 ? exact : matches;
  }

  private markSharedId(id: string): void {
    const items = this.withId(id);
    for (const item of items) item.sharesId = items.length > 1;
  }
}

export function keysOf(note: Note): string[] {
  return [...new Set([nameOf(note.path), note.id, note.title].map(foldName))];
}

export function formerKeysOf(note: Note): string[] {
  return [...new Set(note.formerNames.map(foldName))];
}

/** The keys under which a link's target could be found. */
export function keysOfTarget(target: string): string[] {
  const name = nameOf(target);
  return name === target ? [foldName(name)] : [foldName(name), foldName(target)];
}
