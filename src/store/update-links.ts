import { resolveRelative } from "../domain/link-target";
import { groupBy } from "../domain/multimap";
import { folderOf, isMarkdown, isMisnamedNote, joinPath, nameOf } from "../domain/paths";
import type { Item } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import { Refusal } from "../domain/refusal";
import type { SideEffect } from "../domain/side-effects";
import { FORMAT_VERSION } from "../domain/vocabulary";
import { rewriteLinks } from "../notes/links";
import { readFrontmatter } from "../notes/properties/frontmatter";
import { isPartlyRead } from "./file-text";
import type { PlanChange } from "./plan-change";
import { Relinker } from "./relinker";
import { isCanvas } from "./storage";
import type { Transaction } from "./transaction";
import type { VaultIndex } from "./vault-index";

/** Call after the transaction has moved notes. Returns the plans' notes whose links need updating but can't be written. */
export function updateLinksAfterMoves(change: PlanChange, moves: ReadonlyMap<string, string>): Promise<Item[]> {
  const { index } = change.transaction;
  return updateLinks(change, new Relinker(index, moves), [...index.paths()]);
}

/**
 * Call when a change is complete. A new note must not take over the links to a namesake elsewhere in the vault, nor a
 * namesake those to a deleted note. An undo also moves notes back, which may have gained links since.
 */
export async function updateRemainingLinks(change: PlanChange): Promise<Item[]> {
  const { index, edits } = change.transaction;
  const hasNamesakes = (path: string, least: number): boolean =>
    isMarkdown(path) && index.pathsNamed(nameOf(path)).length >= least;
  const added = edits.flatMap(({ from, to }) => (!from && to && hasNamesakes(to.path, 2) ? to.path : []));
  const deleted = edits.flatMap(({ from, to }) => (from && !to && hasNamesakes(from.path, 1) ? from.path : []));
  const moves = new Map<string, string>();
  for (const { from, to } of change.undoes ? edits : []) {
    if (from && to && from.path !== to.path) moves.set(from.path, to.path);
  }
  if (added.length + deleted.length + moves.size === 0) return [];
  // Text that was put back, or written along with the new notes, already means what it should.
  const bodyIn = (text = ""): string => text.slice(readFrontmatter(text)?.bodyStart);
  const written = new Set(
    edits.flatMap(({ from, to }) => (!change.undoes && from && bodyIn(from.text) === bodyIn(to?.text) ? [] : to?.path)),
  );
  const others = [...index.paths()].filter((path) => !written.has(path));
  return updateLinks(change, new Relinker(index, moves, added, deleted), others);
}

async function updateLinks(change: PlanChange, relinker: Relinker, candidates: readonly string[]): Promise<Item[]> {
  const { transaction, tracker } = change;
  const { index, storage } = transaction;
  const { moves, names } = relinker;
  for (const path of await filesBesideMovedNotes(transaction, moves)) relinker.attachments.add(path);
  const paths = candidates.filter((path) => !isMisnamedNote(path));
  const oldPaths = new Map([...moves].map(([from, to]) => [to, from]));
  const mention = mentionOf([...names]);
  const inMarkdown = (text: string, path: string): string =>
    oldPaths.has(path) || mention.test(text)
      ? rewriteLinks(text, (target, context) => relinker.retarget(target, context, oldPaths.get(path) ?? path))
      : text;
  const relinked = (text: string, path: string): string =>
    isCanvas(path) ? relinkCanvas(text, moves, (card) => inMarkdown(card, path)) : inMarkdown(text, path);

  const outside = paths.filter((path) => !index.fileAt(path) && !storage.surelyLinksToNone?.(path, names));
  const unreadable = await transaction.load(outside, (text, path) => relinked(text, path) !== text);
  const unwritable: Item[] = [];
  const rewritten: [string, string][] = [];
  for (const path of paths) {
    const file = unreadable.get(path) ?? index.fileAt(path);
    const report = (kind: SideEffect["kind"]): void => tracker.report(kind, { ref: path, title: path });
    if (file && isPartlyRead(file)) {
      report("links-unchecked");
      continue;
    }
    const text = transaction.textOf(path) ?? file?.text;
    const next = text === undefined ? text : relinked(text, path);
    if (text === undefined || next === undefined || next === text) continue;
    const plan = planAround(index, path);
    const blocker = plan && unwritableAt(plan, path);
    if (blocker) unwritable.push(blocker);
    // A write-protected note of a plan refuses the change instead, since the plan would lose that link.
    else if (file?.unreadable || (!plan?.at(path) && storage.isWriteProtected?.(path))) report("links-stale");
    else if (readFrontmatter(next)?.fault && !readFrontmatter(text)?.fault) {
      throw new Refusal(
        "broken-note",
        `The new name would break the properties of ${path}. Put the link there in double quotes.`,
      );
    } else rewritten.push([path, next]);
  }
  for (const [path, text] of rewritten) transaction.write(path, text);
  return [...new Set(unwritable)];
}

/** The index knows only notes, so the folders that the moved notes' other links point into are listed. */
async function filesBesideMovedNotes(transaction: Transaction, moves: ReadonlyMap<string, string>): Promise<string[]> {
  const linked: string[] = [];
  for (const [from, to] of moves) {
    if (folderOf(from) === folderOf(to)) continue;
    rewriteLinks(transaction.textOf(to) ?? "", (target) => {
      const isAttachment = !isMarkdown(target) && /^[^./].*\.\w+$/.test(target) && !target.includes("..");
      if (isAttachment) linked.push(resolveRelative(from, target));
      return undefined;
    });
  }
  const listings = [...groupBy(linked, folderOf).keys()].map(async (folder) => {
    // A link can name any folder, also one that can't be listed.
    const names = await transaction.storage.list(folder).catch(() => []);
    return names.map((name) => joinPath(folder, name.normalize()));
  });
  return (await Promise.all(listings)).flat();
}

/**
 * A quick filter for texts that may link to one of the names. Any such link contains the name's longest run of ASCII
 * letters and digits, or a percent escape. With many names, everything matches.
 */
function mentionOf(names: readonly string[]): RegExp {
  const longestRun = (name: string): string => name.split(/[^a-z0-9]+/).sort((a, b) => b.length - a.length)[0] ?? "";
  return new RegExp(names.length > 10 ? "" : [...names.map(longestRun), "%[3-7]"].join("|"), "i");
}

function planAround(index: VaultIndex, path: string): Plan | undefined {
  const folder = index.projectFolderOf(path);
  return folder === undefined ? undefined : index.planIn(folder);
}

/** The broken note at the path, or the project that is in a newer format. */
function unwritableAt(plan: Plan, path: string): Item | undefined {
  const item = plan.at(path);
  if (item?.note.broken) return item;
  return plan.project.note.version > FORMAT_VERSION ? (item ?? plan.project) : undefined;
}

/** Edits the paths and the card texts of a JSON Canvas, and keeps its layout. */
export function relinkCanvas(
  canvas: string,
  moves: ReadonlyMap<string, string>,
  editCard: (text: string) => string,
): string {
  const property = /"(file|text)"(\s*:\s*)("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")/gu;
  return canvas.replace(property, (all, key: string, colon: string, json: string) => {
    const value = JSON.parse(json) as string;
    const edited = key === "text" ? editCard(value) : (moves.get(value) ?? value);
    return edited === value ? all : `"${key}"${colon}${JSON.stringify(edited)}`;
  });
}
