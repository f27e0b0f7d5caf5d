import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { NoteChanges, NoteKey } from "../../domain/properties/tables";
import { unlessRefused } from "../../domain/refusal";
import { patchProperties } from "../../notes/properties/patch";
import { mayBeProject } from "../../notes/read-note";
import { linkText } from "../link-text";
import { linkProperty, propertiesOf, withoutTarget } from "../references";
import { isTracked, type StoredFile } from "../storage";
import { VaultIndex } from "../vault-index";

/** Texts by their paths in the vault. */
export type Files = ReadonlyMap<string, string>;

type Indexed = Partial<StoredFile> | undefined;

/**
 * Shows other versions of some files in a vault's index, until `restore`. The index follows file by file, so looking at
 * a whole other plan costs only what differs in it.
 */
export class IndexOverlay {
  /** What each path that it has touched holds now. */
  readonly contents = new Map<string, string | undefined>();
  private readonly saved = new Map<string, Indexed>();

  constructor(
    readonly index: VaultIndex,
    paths: Iterable<string>,
  ) {
    for (const path of paths) this.touch(path, undefined);
  }

  /** Of the paths that it has touched, only those in `files` then exist. */
  show(files: Files): void {
    for (const path of this.contents.keys()) this.contents.set(path, undefined);
    for (const [path, content] of files) this.touch(path, content);
    setAll(
      this.index,
      [...this.contents].map(([path, content]) => [path, content === undefined ? undefined : { text: content }]),
    );
  }

  write(path: string, text: string): void {
    this.touch(path, text);
    this.index.set(path, { text });
  }

  restore(): void {
    setAll(this.index, [...this.saved]);
  }

  planAround(path: string): Plan | undefined {
    const folder = this.index.projectFolderOf(path);
    return folder === undefined ? undefined : this.index.planIn(folder);
  }

  itemAt(path: string): Item | undefined {
    return this.planAround(path)?.at(path);
  }

  /** Returns false, and leaves it alone, if the note is broken or its YAML is in a form that can't be changed. */
  set({ path, note }: Item, changes: NoteChanges): boolean {
    const text = note.broken ? undefined : unlessRefused(() => patchProperties(note.text, changes));
    if (text === undefined) return false;
    if (text !== note.text) this.write(path, text);
    // Asking for the plan brings its items up to date.
    this.planAround(path);
    return true;
  }

  /** Takes the link `target` out of a property, and adds one to the note at `path`. */
  relink(item: Item, property: NoteKey, { target, path }: { target?: string; path?: string }): boolean {
    const kept = withoutTarget(propertiesOf(item.note).list(property), target ?? "");
    return this.set(item, linkProperty(property, path ? [...kept, `[[${linkText(this.index, path)}]]`] : kept));
  }

  private touch(path: string, content: string | undefined): void {
    const { index } = this;
    if (!this.saved.has(path))
      this.saved.set(path, index.fileAt(path) ?? (index.has(path) ? { stamp: index.stampOf(path) } : undefined));
    this.contents.set(path, content);
  }
}

/** The index keeps a file's text only if the note of its project is there already. */
function setAll(index: VaultIndex, files: readonly (readonly [string, Indexed])[]): void {
  const isProject = ([, file]: readonly [string, Indexed]): boolean => mayBeProject(file?.text ?? "");
  for (const [path, file] of [...files.filter(isProject), ...files]) if (isTracked(path)) index.set(path, file);
}

export function indexOf(files: Files): VaultIndex {
  const index = new VaultIndex();
  new IndexOverlay(index, []).show(files);
  return index;
}
