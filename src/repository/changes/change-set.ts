import type { ChangedFile, ChangeSet } from "../../domain/change-set";
import { linesOnDisk, readVersions } from "./file-contents";
import { findAddedLines, type LineDelta } from "./line-delta";

/** A changed file, and where its lines are read: from `storedVersion` in git, or else from the worktree. */
export interface FileToRead extends ChangedFile {
  readonly storedVersion?: string;
}

/** No file is read until lines are asked for. */
export function changeSetOf(
  root: string,
  files: readonly FileToRead[],
  readDeltas: () => Promise<ReadonlyMap<string, LineDelta>>,
): ChangeSet {
  const present = new Map(files.filter(({ isDeleted }) => !isDeleted).map((file) => [file.path, file.storedVersion]));
  let deltas: ReturnType<typeof readDeltas> | undefined;
  return {
    files: files.map(({ path, isDeleted, isSurelyOwn }) => ({ path, isDeleted, isSurelyOwn })),
    async addedLines(wanted) {
      const paths = wanted.filter((path) => present.has(path));
      if (paths.length === 0) return [];
      const versions = paths.map((path) => present.get(path));
      const [byPath, linesOf] = await Promise.all([(deltas ??= readDeltas()), readVersions(root, versions)]);
      return findAddedLines(byPath, paths, (path) =>
        present.get(path) ? linesOf(present.get(path)) : linesOnDisk(root, path),
      );
    },
  };
}
