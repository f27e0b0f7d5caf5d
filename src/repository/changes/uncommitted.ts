import { checkoutOf, mergeHeadOf } from "../checkout";
import { git, required } from "../git";
import { pathWithin } from "../path-spelling";
import { versionsOnDisk } from "./disk-versions";
import { parseRawDiff, RAW_FORMAT, versionOf, type CodeFolder, type FileEdit } from "./file-edit";

const STATUS = ["status", "-z", "--porcelain=v2", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty"];

/** By the first character of an entry of `git status`: how many fields precede the path, and which is HEAD's version. */
const STATUS_ENTRIES: Record<string, { fields: number; head?: number }> = {
  "1": { fields: 8, head: 6 },
  u: { fields: 10, head: 8 },
  "?": { fields: 1 },
};

/** Every file that git lists as changed or untracked, from HEAD to the worktree. The two versions may be equal. */
export async function readStatus({ root, onlyCode }: CodeFolder): Promise<FileEdit[]> {
  const output = required(await git(root, [...STATUS, "--branch", "--no-ahead-behind", "--", ...onlyCode]), root);
  const subfolder = pathWithin(checkoutOf(root)!.root, root);
  const inHead = new Map<string, string | undefined>();
  for (const entry of output.split("\0")) {
    const layout = STATUS_ENTRIES[entry[0] ?? ""];
    // An entry that ends in a slash is another repository.
    if (!layout || entry.endsWith("/")) continue;
    const fields = entry.split(" ");
    const path = fields
      .slice(layout.fields)
      .join(" ")
      .slice(subfolder ? subfolder.length + 1 : 0);
    inHead.set(path, inHead.get(path) ?? versionOf(fields[layout.head ?? -1]));
  }
  const onDisk = await versionsOnDisk(root, inHead, /^# branch.oid \w{64}/.test(output) ? "sha256" : "sha1");
  return [...inHead].map(([path, before]) => ({ path, before, after: onDisk.get(path), isOnDisk: true }));
}

/** What has changed since HEAD, staged or not, less what a merge in progress brings. */
export async function uncommittedEdits(folder: CodeFolder): Promise<FileEdit[]> {
  return withoutMergeInProgress(
    folder,
    (await readStatus(folder)).filter(({ before, after }) => before !== after),
  );
}

export async function withoutMergeInProgress(folder: CodeFolder, edits: FileEdit[]): Promise<FileEdit[]> {
  const mergeHead = mergeHeadOf(checkoutOf(folder.root)!);
  return mergeHead ? withoutMerged(folder, edits, mergeHead) : edits;
}

/** Uncommitted edits, less what they take from the commit `mergeHead`. */
export async function withoutMerged(folder: CodeFolder, edits: FileEdit[], mergeHead: string): Promise<FileEdit[]> {
  const theirs = new Map((await editsBetween(folder, "HEAD", mergeHead)).map(({ path, after }) => [path, after]));
  return edits
    .filter(({ path, after }) => !theirs.has(path) || theirs.get(path) !== after)
    .map((edit) => ({ ...edit, mergedIn: theirs.get(edit.path) }));
}

export async function editsBetween({ root, onlyCode }: CodeFolder, ...commits: string[]): Promise<FileEdit[]> {
  return parseRawDiff(required(await git(root, ["diff", ...RAW_FORMAT, ...commits, "--", ...onlyCode]), root));
}
