import { posix } from "node:path";
import type { Commit, FileChange } from "../operations/reconcile/git-snapshot";
import { parseRawEdit, type FileEdit } from "./changes/file-edit";
import { checkoutOf } from "./checkout";
import { git } from "./git";
import { pathWithin } from "./path-spelling";

export const MAX_COMMITS = 5_000;
const FORMAT = "--format=%x01%H%x02%P%x02%ct%x02%at%x02%ae%x02%ce%x02%S%x02%B";

export interface GitCommit extends Commit {
  readonly parents: readonly string[];
  readonly authorTime: number;
  readonly author: string;
  readonly committer: string;
  /** A merge has them only if git was given `-c`. */
  readonly edits: readonly FileEdit[];
}

/**
 * The commits of a range, newest first, with their changes below `folder`, in one call. `options` are for `git log`.
 * Undefined if git fails.
 */
export async function readCommits(
  folder: string,
  range: readonly string[],
  keeps: (path: string) => boolean,
  options: readonly string[] = [],
): Promise<GitCommit[] | undefined> {
  const args = ["-z", "--raw", "--no-abbrev", "--no-renames", "--no-relative", "--source", FORMAT, ...options];
  const input = range.map((each) => `${each}\n`).join("");
  const output = await git(folder, ["log", ...args, `--max-count=${MAX_COMMITS}`, "--stdin", "--"], input);
  if (output === undefined) return undefined;

  // Git's own `--relative` leaves the paths of a merge as they are.
  const subfolder = pathWithin(checkoutOf(folder)?.root ?? folder, folder);
  const prefix = subfolder ? `${subfolder}/` : "";
  const commits: GitCommit[] = [];
  const tokens = output.split("\0");
  for (let at = 0; at < tokens.length;) {
    const header = tokens[at++]!.trim();
    if (!header) continue;
    const edits: FileEdit[] = [];
    while (tokens[at] === "") at++;
    while (tokens[at]?.trimStart().startsWith(":")) {
      const [fields, path] = [tokens[at++]!, tokens[at++]!];
      if (path.startsWith(prefix) && keeps(path.slice(prefix.length)))
        edits.push(parseRawEdit(fields, path.slice(prefix.length)));
    }
    commits.push(commitFrom(header, edits));
  }
  return commits;
}

function commitFrom(header: string, edits: FileEdit[]): GitCommit {
  const [hash = "", parents = "", seconds, authorSeconds, author = "", committer = "", source = "", message = ""] =
    header.slice(1).split("\x02");
  return {
    hash,
    parents: parents.split(" ").filter(Boolean),
    time: Number(seconds) * 1_000,
    authorTime: Number(authorSeconds) * 1_000,
    author: author.toLowerCase(),
    committer: committer.toLowerCase(),
    subject: message.split("\n", 1)[0]!,
    message,
    branch: source.replace(/^refs\/\w+\//, ""),
    edits,
    changes: fileChanges(edits),
  };
}

/** A deleted file moved to the one added file with the same contents, or else with the same name. */
export function fileChanges(edits: readonly FileEdit[]): FileChange[] {
  const added = new Map<string | undefined, string | undefined>();
  for (const { path, before, after } of edits.some((edit) => !edit.after) ? edits : []) {
    const name = posix.basename(path);
    for (const key of before ? [] : [after, name, `${after}/${name}`])
      added.set(key, added.has(key) ? undefined : path);
  }
  return edits.map(({ path, before, after }) => {
    if (after) return { path, before, after, kind: before ? "edited" : "added" };
    const name = posix.basename(path);
    const movedTo = added.get(`${before}/${name}`) ?? added.get(before) ?? added.get(name);
    return { path, before, kind: "deleted", movedTo };
  });
}

/** `commits` lists children before their parents. */
export function ancestorsIn(commits: readonly GitCommit[], head: string | undefined): Set<string> {
  const found = new Set<string>();
  for (const { hash, parents } of commits)
    if (found.has(hash) || (head && hash.startsWith(head))) for (const each of [hash, ...parents]) found.add(each);
  return found;
}

/** Those of `commits` that `tip` reaches, oldest first. */
export function historyOf(commits: readonly GitCommit[], tip: string): GitCommit[] {
  const reached = ancestorsIn(commits, tip);
  return commits.filter(({ hash }) => reached.has(hash)).reverse();
}

export function tipsOf(commits: readonly GitCommit[]): string[] {
  const parents = new Set(commits.flatMap(({ parents }) => parents));
  return commits.flatMap(({ hash }) => (parents.has(hash) ? [] : hash));
}
