import { Refusal } from "../../domain/refusal";
import { RUN_BRANCH } from "../../domain/run/branches";
import { git } from "../git";
import { tryWritingGit, writingGit } from "../writing-git";
import { commitsBehind, refOf, worktreeOf } from "./read-branches";

/** The first with `merge-tree --write-tree`, which merges without a worktree. */
const MIN_GIT = [2, 38] as const;

export type Merge = { readonly commit: string; readonly conflicts?: undefined } | { readonly conflicts: string[] };

export async function requireRecentGit(root: string): Promise<void> {
  const [major = 0, minor = 0] = (await writingGit(root, ["version"])).match(/\d+/g)?.map(Number) ?? [];
  if (major < MIN_GIT[0] || (major === MIN_GIT[0] && minor < MIN_GIT[1]))
    throw new Refusal("set-up", `A run needs git ${MIN_GIT.join(".")} or later, and this is ${major}.${minor}.`);
}

/** The variables that give git a name to commit under, if it has none. */
export async function missingIdentity(root: string): Promise<Record<string, string>> {
  const roles = ["AUTHOR", "COMMITTER"];
  const known = await Promise.all(roles.map((role) => git(root, ["var", `GIT_${role}_IDENT`])));
  const variablesOf = (role: string): [string, string][] => [
    [`GIT_${role}_NAME`, "Vault Architect"],
    [`GIT_${role}_EMAIL`, "vault-architect@localhost"],
  ];
  return Object.fromEntries(roles.filter((_role, at) => known[at] === undefined).flatMap(variablesOf));
}

export async function tipOf(root: string, branch: string): Promise<string | undefined> {
  return (await git(root, ["rev-parse", "--verify", "--quiet", refOf(branch)]))?.trim();
}

export async function isAncestor(root: string, commit: string, of: string): Promise<boolean> {
  return commit === of || (await git(root, ["merge-base", "--is-ancestor", commit, of])) !== undefined;
}

/** The short hashes of the commits that `tip` has gained since `start`. */
export async function commitsSince(root: string, start: string, tip: string, among: string[]): Promise<string[]> {
  const [now, before] = await Promise.all([commitsBehind(root, among, [tip]), commitsBehind(root, among, [start])]);
  return [...now].filter((commit) => !before.has(commit));
}

/** Makes the commit that merges `other` into `base`, and moves no branch. It is `base` if that has it all. */
export async function mergeCommit(root: string, base: string, other: string, message: string): Promise<Merge> {
  if (await isAncestor(root, other, base)) return { commit: base };
  const { tree, conflicts } = await mergedTree(root, base, other);
  if (conflicts) return { conflicts };
  return { commit: await writingGit(root, ["commit-tree", "-p", base, "-p", other, tree], message) };
}

export async function mergedTree(
  root: string,
  base: string,
  other: string,
): Promise<{ tree: string; conflicts?: string[] }> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", base, other];
  const { status, output, errorText } = await tryWritingGit(root, args);
  const [tree, ...conflicts] = output.split("\0").filter(Boolean);
  if (tree === undefined) throw new Refusal("storage", `Git could not merge: ${errorText}`);
  return status === 0 ? { tree } : { tree, conflicts };
}

/** Moves the run's branch, unless somebody has moved it since it was at `from`, or has it checked out. */
export async function moveRunBranch(
  root: string,
  from: string | undefined,
  to: string,
): Promise<"moved" | "changed" | { checkedOutIn: string }> {
  if (from === to) return "moved";
  const checkedOutIn = await worktreeOf(root, RUN_BRANCH);
  if (checkedOutIn !== undefined) return { checkedOutIn };
  const { status, errorText } = await tryWritingGit(root, [
    "update-ref",
    "-m",
    "run",
    refOf(RUN_BRANCH),
    to,
    from ?? "",
  ]);
  if (status === 0) return "moved";
  if ((await tipOf(root, RUN_BRANCH)) !== from) return "changed";
  throw new Refusal("storage", `Git could not write the branch ${RUN_BRANCH}: ${errorText}`);
}
