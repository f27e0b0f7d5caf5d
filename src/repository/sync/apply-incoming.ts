import type { Named } from "../../domain/phrase";
import { Refusal } from "../../domain/refusal";
import { readNote } from "../../notes/read-note";
import { watchClaims } from "../../operations/sharing/lost-claims";
import { count } from "../../operations/text-format";
import { mergePlans } from "../../store/merge/merge-plans";
import { mergeReportLines } from "../../store/merge/merge-report";
import type { Machine } from "../../store/storage";
import type { ChangeMetadata } from "../../store/store";
import type { Transaction } from "../../store/transaction";
import type { VaultIndex } from "../../store/vault-index";
import { differingPaths, type FileIds, type ProjectFiles } from "./project-files";

const MAX_JOURNALED_NOTES = 1_000;

export interface Versions {
  readonly base: FileIds;
  readonly local: ProjectFiles;
  readonly remote: FileIds;
  /** By blob id, for every file that differs from the base on either side. A remote file that is no text is missing. */
  readonly texts: ReadonlyMap<string, string>;
}

export interface Applied {
  /** The files that were written or removed. */
  readonly changed: readonly string[];
  /** Files that changed on the remote and could not be merged. */
  readonly behind: readonly string[];
  readonly lostClaims: readonly Named[];
  readonly remarks: readonly string[];
}

/** Merges the remote's changes into the vault, within a change of the store. */
export async function applyIncoming(transaction: Transaction, machine: Machine, versions: Versions): Promise<Applied> {
  const { base, local, remote, texts } = versions;
  const incoming = differingPaths(base, remote);
  const isUsable = (path: string): boolean =>
    !local.isUnreadable(path) &&
    (!remote.has(path) || texts.has(remote.get(path)!) || base.get(path) === remote.get(path));
  const outgoing = differingPaths(base, local.ids).filter(isUsable);
  const paths = [...new Set([...incoming.filter(isUsable), ...outgoing])];
  // The index has no text of a canvas or a table.
  await transaction.load(paths.filter((path) => local.ids.has(path)));
  const filesOf = (textAt: (path: string) => string | undefined): Map<string, string> =>
    new Map(paths.flatMap((path) => (textAt(path) === undefined ? [] : [[path, textAt(path)!]])));
  const files = {
    base: filesOf((path) => texts.get(base.get(path)!)),
    local: filesOf((path) => transaction.textOf(path)),
    remote: filesOf((path) => texts.get(remote.get(path)!)),
  };

  const endLostClaims = await watchClaims(transaction, machine);
  const isChangedHere = paths.some((path) => files.local.get(path) !== files.base.get(path));
  const merged = isChangedHere ? mergePlans(files, transaction.index) : undefined;
  const changes = merged?.changes ?? new Map(paths.map((path) => [path, files.remote.get(path)]));
  const refused = writeChanges(transaction, changes);
  return {
    changed: [...changes.keys()].filter((path) => !refused.includes(path)),
    behind: incoming.filter((path) => !isUsable(path) || refused.includes(path)),
    lostClaims: endLostClaims(merged?.lostStarts ?? []),
    remarks: merged ? mergeReportLines(merged) : [],
  };
}

/** How the journal lists a merge. Its role is no caller's, and a change with that role can't be undone. */
export function metadataOf(index: VaultIndex, changed: readonly string[]): ChangeMetadata {
  const folderOf = (path = ""): string => index.projectFolderOf(path) ?? "";
  const notes = changed.slice(0, MAX_JOURNALED_NOTES).flatMap((path) => {
    const file = index.fileAt(path);
    const note = file && readNote(path, file, folderOf(path));
    return note ? [{ id: note.id, path }] : [];
  });
  const project = index.projects.get(folderOf(changed[0]))?.id ?? "";
  return { who: "sync", role: "sync", project, notes, summary: `received ${count(changed.length, "file")}` };
}

type Changes = ReadonlyMap<string, string | undefined>;

/** Returns the paths that the store refused, such as one that differs from another only in case. */
export function writeChanges(transaction: Transaction, changes: Changes): string[] {
  const idOf = (path: string, text: string): string | undefined => {
    const note = readNote(path, { text }, "");
    return note?.hasStoredId ? note.id : undefined;
  };
  const removed = new Set([...changes.keys()].filter((path) => changes.get(path) === undefined));
  // A note that was renamed is moved, so that it stays open in Obsidian and leaves no copy in the trash.
  const removedById = new Map([...removed].map((path) => [idOf(path, transaction.textOf(path) ?? ""), path]));
  removedById.delete(undefined);
  const sources = new Map<string, string>();
  for (const [path, text] of removedById.size > 0 ? changes : []) {
    const id = text !== undefined && transaction.textOf(path) === undefined ? idOf(path, text) : undefined;
    const source = removedById.get(id);
    if (source !== undefined && removed.delete(source)) sources.set(path, source);
  }

  for (const path of removed) transaction.remove(path);
  const isWritten = ([path, text]: [string, string | undefined]): boolean => {
    try {
      if (sources.has(path)) transaction.move(sources.get(path)!, path);
      sources.delete(path);
      if (text !== undefined) transaction.write(path, text);
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  // A name may be taken, in another letter case, by a note that has yet to move.
  let left = [...changes];
  for (let before = Infinity; left.length < before;) {
    before = left.length;
    left = left.filter((change) => !isWritten(change));
  }
  return left.flatMap(([path]) => [path, ...(sources.has(path) ? [sources.get(path)!] : [])]);
}
