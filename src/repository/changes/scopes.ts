import { resolve } from "node:path";
import type { AddedLine, ChangeScope, ChangeSet } from "../../domain/change-set";
import { Refusal } from "../../domain/refusal";
import { clip } from "../../operations/text-format";
import { checkoutOf, gitFoldersOf } from "../checkout";
import { git, gitBytes, required } from "../git";
import { pathWithin, realPath } from "../path-spelling";
import { changeSetOf } from "./change-set";
import { linesOnDisk, statOf } from "./file-contents";
import { parseRawDiff, RAW_FORMAT, type CodeFolder, type FileEdit } from "./file-edit";
import { deltasOf } from "./line-delta";
import { editsBetween, uncommittedEdits, withoutMergeInProgress } from "./uncommitted";

/** Nothing here tells who made a change, so no file is `isSurelyOwn`. */
export async function changesIn(folder: CodeFolder, scope: ChangeScope): Promise<ChangeSet> {
  if (scope.kind === "all") return allFiles(folder);
  const edits = await (scope.kind === "base"
    ? editsSinceBase(folder, scope.ref)
    : scope.kind === "staged"
      ? stagedEdits(folder)
      : uncommittedEdits(folder));
  const files = edits.map(({ path, after, isOnDisk }) => ({
    path,
    isDeleted: !after,
    isSurelyOwn: false,
    storedVersion: isOnDisk ? undefined : after,
  }));
  return changeSetOf(folder.root, files, async () => {
    const deltas = await deltasOf(folder.root, edits);
    return new Map(edits.map(({ path }, at) => [path, deltas[at]!]));
  });
}

async function stagedEdits(folder: CodeFolder): Promise<FileEdit[]> {
  const { root, onlyCode } = folder;
  const args = ["diff", "--cached", ...RAW_FORMAT, "--", ...onlyCode];
  const output = required(await gitBytes(root, args, { indexFile: indexOfHook(root) }), root);
  return withoutMergeInProgress(folder, parseRawDiff(output.toString()));
}

/** `git commit -a` and `git commit FILE` give their hooks a temporary index. Another repository's is ignored. */
function indexOfHook(root: string): string | undefined {
  const [named, checkout] = [process.env.GIT_INDEX_FILE, checkoutOf(root)!];
  const file = named && realPath(resolve(checkout.root, named));
  return file && pathWithin(realPath(gitFoldersOf(checkout.root).own), file) ? file : undefined;
}

export async function editsSinceBase(folder: CodeFolder, ref: string): Promise<FileEdit[]> {
  const [committed, uncommitted] = await Promise.all([
    mergeBaseWith(folder.root, ref).then((base) => editsBetween(folder, base, "HEAD")),
    uncommittedEdits(folder),
  ]);
  const edits = new Map(committed.map((edit) => [edit.path, edit]));
  for (const edit of uncommitted) edits.set(edit.path, { ...edit, before: (edits.get(edit.path) ?? edit).before });
  return [...edits.values()].filter(({ before, after }) => before !== after);
}

async function mergeBaseWith(root: string, ref: string): Promise<string> {
  const commit = await git(root, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]);
  if (!commit) {
    throw new Refusal("not-found", `Git knows no branch, tag or commit "${clip(ref, 200)}".`, {
      fix: "Check its spelling, or fetch it. In CI, a branch is usually named like origin/main.",
    });
  }
  const base = await git(root, ["merge-base", commit.trim(), "HEAD"]);
  if (base) return base.trim();
  throw new Refusal("not-found", `"${clip(ref, 200)}" and HEAD have no commit in common.`, {
    fix: "If this is a shallow clone, fetch its history: git fetch --unshallow.",
  });
}

async function allFiles({ root, onlyCode }: CodeFolder): Promise<ChangeSet> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...onlyCode];
  const listed = new Set(required(await git(root, args), root).split("\0"));
  const present = new Set([...listed].filter((path) => statOf(root, path)?.isDirectory() === false));
  const linesOf = (path: string): AddedLine[] =>
    present.has(path) ? linesOnDisk(root, path).map((text, at) => ({ path, line: at + 1, text })) : [];
  return {
    files: [...present].map((path) => ({ path, isDeleted: false, isSurelyOwn: false })),
    addedLines: (paths) => Promise.resolve(paths.flatMap(linesOf)),
  };
}
