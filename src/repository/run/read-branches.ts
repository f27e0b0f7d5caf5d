import { oneAtATime } from "../../domain/one-at-a-time";
import { BRANCH_PREFIX, RUN_BRANCH } from "../../domain/run/branches";
import type { BranchHistory, RunQuery, RunRepository } from "../../operations/run/run-repository";
import type { CodeFolder } from "../changes/file-edit";
import { MAX_COMMITS, readCommits } from "../commits";
import { git, gitList } from "../git";
import { branchesOf } from "../git-snapshot";
import { readHead, USUAL_TRUNKS } from "../head";

/** A git command that lists the worktrees fails on one that another is just adding or removing. */
export const withWorktreeList = oneAtATime();

export const refOf = (branch: string): string => `refs/heads/${branch}`;

export async function readRunRepository(root: string, query: RunQuery): Promise<RunRepository> {
  const [all, head, checkedOutIn] = await Promise.all([branchesOf(root), readHead(root), worktreeOf(root, RUN_BRANCH)]);
  const local = all.filter(({ ref, name }) => ref === refOf(name));
  const names = local.map(({ name }) => name);
  const trunks = local.filter(({ isTrunk }) => isTrunk).map(({ name }) => name);
  const usual = [head?.branch, ...USUAL_TRUNKS, ...trunks].find((name) => name && trunks.includes(name));
  const trunk = names.find(
    (name) => name === (query.trunk ?? usual ?? head?.branch) && !name.startsWith(BRANCH_PREFIX),
  );
  const tips = local.filter(({ name }) => name === trunk || name === RUN_BRANCH).map(({ tip }) => tip);
  const ahead =
    trunk && names.includes(RUN_BRANCH) && git(root, ["rev-list", "-1", refOf(RUN_BRANCH), `^${refOf(trunk)}`]);
  return {
    trunk,
    unknownTrunk: trunk === undefined ? query.trunk : undefined,
    hasEarlierWork: Boolean(await ahead),
    checkedOutIn,
    taskBranches: new Set(names.filter((name) => name.startsWith(BRANCH_PREFIX))),
    mergedCommits: await commitsBehind(root, query.commits, tips),
  };
}

export async function readHistory(
  { root, isCode }: CodeFolder,
  branches: readonly string[],
): Promise<BranchHistory | undefined> {
  const commits = await readCommits(root, branches.map(refOf), isCode, ["--ignore-missing", "--date-order"]);
  return commits && { commits, since: commits.length < MAX_COMMITS ? 0 : commits.at(-1)!.time };
}

/** The worktree that has a branch checked out. */
export async function worktreeOf(root: string, branch: string): Promise<string | undefined> {
  const fields = await withWorktreeList(() => gitList(root, ["worktree", "list", "--porcelain", "-z"]));
  const at = fields.indexOf(`branch ${refOf(branch)}`);
  return fields.findLast((field, index) => index < at && field.startsWith("worktree "))?.slice("worktree ".length);
}

/** The full hashes of those that the repository has. */
export async function knownCommits(root: string, hashes: readonly string[]): Promise<string[]> {
  if (hashes.length === 0) return [];
  const found = await git(root, ["cat-file", "--batch-check=%(objectname)"], `${hashes.join("\n")}\n`);
  // For a hash that it doesn't know, git adds a word after it.
  return found?.split("\n").filter((line) => /^[0-9a-f]+$/.test(line)) ?? [];
}

/** Those of some short hashes that any of the tips has in its history. */
export async function commitsBehind(
  root: string,
  hashes: readonly string[],
  tips: readonly string[],
): Promise<Set<string>> {
  const known = await knownCommits(root, hashes);
  if (known.length === 0) return new Set();
  const range = [...known, ...tips.map((tip) => `^${tip}`)];
  const elsewhere = new Set((await git(root, ["rev-list", "--stdin"], `${range.join("\n")}\n`))?.split("\n") ?? known);
  return new Set(hashes.filter((hash) => known.some((full) => full.startsWith(hash) && !elsewhere.has(full))));
}
