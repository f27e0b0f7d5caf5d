import type { FileVersions } from "../../domain/change-set";
import { readCommits } from "../commits";
import { commitsWrittenIn } from "../task-work/reflog";
import { linesOnDisk, readVersions } from "./file-contents";
import type { CodeFolder, FileEdit } from "./file-edit";
import { editsSinceBase } from "./scopes";
import { uncommittedEdits } from "./uncommitted";

/** The files that differ between a commit, by default HEAD, and the worktree. */
export async function versionsSince(folder: CodeFolder, commit?: string): Promise<FileVersions[]> {
  return withLines(folder.root, await (commit ? editsSinceBase(folder, commit) : uncommittedEdits(folder)));
}

/** What the commits that HEAD lacks did to some files, up to a time. */
export async function versionsOnOtherBranches(
  { root }: CodeFolder,
  paths: readonly string[],
  until: number,
): Promise<FileVersions[]> {
  const options = ["--branches", "--remotes", "--ignore-missing", `--until=${new Date(until).toISOString()}`];
  const wanted = new Set(paths);
  const commits = await readCommits(root, ["^HEAD"], (path) => wanted.has(path), options);
  return withLines(root, commits?.flatMap(({ edits }) => edits) ?? []);
}

/** What was committed to some files in this worktree after `from`, which may come from a note. */
export async function versionsInOwnCommits(
  { root }: CodeFolder,
  paths: readonly string[],
  from: string,
  to = "HEAD",
): Promise<FileVersions[]> {
  const wanted = new Set(paths);
  const range = [to, `^${from}`];
  const commits = (/^[0-9a-f]{7,64}$/.test(from) && (await readCommits(root, range, (path) => wanted.has(path)))) || [];
  const writtenHere = commitsWrittenIn(root);
  return withLines(
    root,
    commits.flatMap(({ hash, edits }) => (writtenHere.has(hash) ? edits : [])),
  );
}

async function withLines(root: string, edits: readonly FileEdit[]): Promise<FileVersions[]> {
  const stored = edits.flatMap(({ before, after, isOnDisk }) => [before, isOnDisk ? undefined : after]);
  const linesOf = await readVersions(root, stored);
  return edits.map(({ path, before, after, isOnDisk }) => ({
    path,
    before: before ? linesOf(before) : undefined,
    after: after ? (isOnDisk ? linesOnDisk(root, path) : linesOf(after)) : undefined,
  }));
}
