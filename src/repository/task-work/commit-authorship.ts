import type { Authorship, WorkQuery } from "../../operations/work/work-query";
import { isInLinkedWorktree } from "../checkout";
import type { GitCommit } from "../commits";
import { git, gitConfig } from "../git";

const RECENT_COMMITS = 200;

/**
 * The addresses under which the caller commits. None if git has not been told, or nobody uses them in this repository.
 * `known` are some of its commits, which usually spare asking git for more.
 */
export async function ownAddresses(root: string, known: readonly GitCommit[] = []): Promise<Set<string>> {
  const config = await gitConfig(root);
  const { GIT_AUTHOR_EMAIL, GIT_COMMITTER_EMAIL } = process.env;
  const named = [
    ...["user", "author", "committer"].map((who) => config?.get(`${who}.email`)),
    GIT_AUTHOR_EMAIL,
    GIT_COMMITTER_EMAIL,
  ];
  const addresses = new Set(named.flatMap((address) => address?.toLowerCase() || []));
  const isOwn = (address: string): boolean => addresses.has(address);
  if (addresses.size === 0 || known.some(({ author, committer }) => isOwn(author) || isOwn(committer)))
    return addresses;
  const recent = await git(root, ["log", `--max-count=${RECENT_COMMITS}`, "--format=%ae%n%ce"]);
  return recent?.toLowerCase().split("\n").some(isOwn) ? addresses : new Set();
}

/**
 * Judges the commits that were made while the task was worked on. With `isInReflog`, they are known to have been made
 * in its worktree.
 */
export function commitJudge(
  { hints, checkpoint, foreignStart, edits: earlierEdits }: WorkQuery,
  addresses: ReadonlySet<string>,
  root: string,
): (commit: GitCommit, isInReflog: boolean) => Authorship {
  const earlierPaths = new Set(earlierEdits.map(({ path }) => path));
  const othersAtStart = new Map(
    checkpoint?.worktree?.uncommitted.filter(({ path }) => !earlierPaths.has(path)).map((edit) => [edit.path, edit]),
  );

  const isAlone = isInLinkedWorktree(root) && !hints.isWorktreeShared;

  return ({ hash, message, author, committer, edits }, isInReflog) => {
    const named = hints.taskNamedIn(message);
    if (named === "this") return "own";
    const isOtherAddress = addresses.size > 0 && !(addresses.has(author) && addresses.has(committer));
    // Whoever started it on another machine commits under their own address, and not in this worktree.
    if (foreignStart && named === undefined && !hints.isRecordedByAnother(hash))
      return isInReflog ? "doubtful" : "likely";
    if (isOtherAddress && !isInReflog) return "other";
    const files = edits.map(({ path }) => hints.ofFile(path));
    if (files.length > 0 && files.every((each) => each === "own")) return "own";
    // A message may only mention the other task, and that must not hide the commit from the checks.
    if (named === "another") return hints.isWorktreeShared || hints.isRecordedByAnother(hash) ? "other" : "doubtful";
    if (files.includes("own") || files.includes("likely")) return "likely";
    if (hints.isRecordedByAnother(hash)) return "other";
    if (files.length > 0 && files.every((each) => each !== undefined))
      return files.includes("doubtful") ? "doubtful" : "other";
    if (edits.length > 0 && edits.every(({ path }) => othersAtStart.has(path)))
      return edits.every(({ path, after }) => othersAtStart.get(path)!.after === after) ? "other" : "doubtful";
    if (isInReflog && isAlone) return "own";
    // An agent may commit under an address of its own, and that must not hide the commit from the checks.
    return isOtherAddress ? "doubtful" : "likely";
  };
}
