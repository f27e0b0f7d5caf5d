import { isInside, isMarkdown } from "../domain/paths";
import type { NoteHistory } from "../operations/digest/revisions";
import { readVersions } from "./changes/file-contents";
import { readCommits } from "./commits";
import { changedSince, git, gitList } from "./git";
import { ownAddresses } from "./task-work/commit-authorship";

export async function readNoteHistory(vault: string, folder: string, since: number): Promise<NoteHistory | undefined> {
  const isNote = (path: string): boolean => isMarkdown(path) && isInside(path, folder);
  const tracked = (await gitList(vault, ["ls-files", "-z"])).filter(isNote);
  if (tracked.length === 0) return undefined;
  const seconds = Math.floor(since / 1_000);
  const [recent = [], arrived = [], edited, addresses, shallow] = await Promise.all([
    readCommits(vault, ["HEAD", "--", "."], isNote, [`--max-age=${seconds}`]),
    // A teammate's commit may be older than the pull that brought it. The reflog knows where HEAD was.
    readCommits(vault, ["HEAD", `^HEAD@{${seconds}}`, "--", "."], isNote),
    changedSince(vault, "HEAD", ["."]),
    ownAddresses(vault),
    git(vault, ["rev-parse", "--is-shallow-repository"]),
  ]);
  const pulled = arrived.filter(({ author }) => !addresses.has(author));
  const pulledHashes = new Set(pulled.map(({ hash }) => hash));
  const commits = [...pulled, ...recent.filter(({ hash, time }) => !pulledHashes.has(hash) && time + 1_000 > since)]
    // Where a shallow clone is cut off, a commit seems to add every file.
    .filter(({ parents }) => parents.length > 0 || shallow?.trim() !== "true");
  const versions = commits.flatMap(({ changes }) => changes.flatMap(({ before, after }) => [before, after]));
  const linesOf = await readVersions(vault, versions);
  const textOf = (version: string | undefined): string | undefined => version && `${linesOf(version).join("\n")}\n`;
  const committed = new Set(tracked);
  for (const path of edited) committed.delete(path);
  return {
    committed,
    commits: commits.map(({ hash, time, author, changes }) => ({
      time,
      author,
      isPulled: pulledHashes.has(hash),
      files: changes.map(({ path, before, after }) => ({ path, before: textOf(before), after: textOf(after) })),
    })),
  };
}
