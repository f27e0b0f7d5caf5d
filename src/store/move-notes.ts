import { pickLinked } from "../domain/link-target";
import { Multimap } from "../domain/multimap";
import { folderOf, foldName, joinPath, nameOf } from "../domain/paths";
import type { Item } from "../domain/plan/item";
import { Refusal } from "../domain/refusal";
import { FORMAT_VERSION } from "../domain/vocabulary";
import { rewriteLinks } from "../notes/links";
import { readFrontmatter } from "../notes/properties/frontmatter";
import { linkText } from "./link-text";
import type { PlanChange } from "./plan-change";
import { referencesTo, repoint } from "./references";
import { isCanvas } from "./storage";
import type { VaultIndex } from "./vault-index";

/** Gives a note a new title and file name. Answers with its item, which is a new object if the file moved. */
export async function renameNote<T extends Item>(change: PlanChange, item: T, title: string): Promise<T> {
  if (title === item.title) return item;
  const name = change.freeName(title, item.id, item);
  const path = joinPath(folderOf(item.path), `${name}.md`);
  const references = referencesTo(change.plan, item);
  await moveNotes(change, new Map([[item, path]]));
  const moved = change.plan.at(path) as T;
  change.touch(moved);
  change.set(moved, { title: name === title ? undefined : title });
  // What named it by a bare title has no link to rewrite.
  for (const reference of references)
    repoint(change, { ...reference, path: reference.path === item.path ? path : reference.path }, moved);
  return moved;
}

/** Moves notes, and rewrites the links to them across the vault. */
export async function moveNotes(change: PlanChange, destinations: ReadonlyMap<Item, string>): Promise<void> {
  const { draft } = change;
  const { index } = draft;
  const moves = new Map(
    [...destinations].filter(([item, to]) => item.path !== to).map(([item, to]) => [item.path, to]),
  );
  if (moves.size === 0) return;
  const namesakes = new Multimap<string, { path: string }>();
  const names = new Set([...moves.keys()].map((path) => foldName(nameOf(path))));
  for (const name of names) {
    for (const path of index.pathsNamed(name)) namesakes.add(name, { path });
  }

  const mention = mentionOf([...names]);

  /** Where a link leads before the move, if it has the name of a note that moves. */
  const movedTarget = (target: string, from: string): string | undefined => {
    const files = namesakes.get(foldName(nameOf(target)));
    if (files.length === 0) return undefined;
    const own = index.projectFolderOf(from);
    const inProject = own === undefined ? [] : files.filter(({ path }) => index.projectFolderOf(path) === own);
    return (pickLinked(target, from, inProject) ?? pickLinked(target, from, files))?.path;
  };
  const relinked = (text: string, path: string, targetFor: (to: string) => string): string => {
    if (isCanvas(path)) return relinkCanvas(text, moves);
    if (!mention.test(text)) return text;
    return rewriteLinks(text, (target) => {
      const to = moves.get(movedTarget(target, path) ?? "");
      return to && targetFor(to);
    });
  };

  const paths = [...index.paths()];
  const outside = paths.filter((path) => !index.fileAt(path) && !draft.storage.surelyLinksToNone?.(path, names));
  await draft.load(outside, (text, path) => relinked(text, path, () => "?") !== text);
  // A hand-written note's id comes from its path, so it is stored before the path changes.
  for (const item of destinations.keys()) if (moves.has(item.path)) change.set(item, { id: item.id });
  for (const [from, to] of moves) draft.move(from, to);

  for (const before of paths) {
    const path = moves.get(before) ?? before;
    const text = draft.textOf(path);
    if (text === undefined || index.fileAt(path)?.unreadable) continue;
    const next = relinked(text, before, (to) => linkText(index, to));
    if (next === text || !mayWrite(index, path)) continue;
    if (readFrontmatter(next)?.fault && !readFrontmatter(text)?.fault) {
      throw new Refusal(
        "broken-note",
        `The new name would break the properties of ${path}. Put the link there in double quotes.`,
      );
    }
    draft.write(path, next);
  }
}

/** Passes every text that could link to one of a few names: a link spells a name's plain letters alike, or escapes one. */
function mentionOf(names: readonly string[]): RegExp {
  const longestRun = (name: string): string => name.split(/[^a-z0-9]+/).sort((a, b) => b.length - a.length)[0] ?? "";
  return new RegExp(names.length > 10 ? "" : [...names.map(longestRun), "%[3-7]"].join("|"), "i");
}

function mayWrite(index: VaultIndex, path: string): boolean {
  const folder = index.projectFolderOf(path);
  const plan = folder === undefined ? undefined : index.planIn(folder);
  return !plan || (plan.project.note.version <= FORMAT_VERSION && !plan.at(path)?.note.broken);
}

function relinkCanvas(text: string, moves: ReadonlyMap<string, string>): string {
  return text.replace(/("file"\s*:\s*)"((?:[^"\\]|\\.)*)"/g, (card, key: string, path: string) => {
    const to = moves.get(path.replaceAll("\\/", "/"));
    return to === undefined ? card : key + JSON.stringify(to);
  });
}
