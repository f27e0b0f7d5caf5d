import { gitLines } from "../git";
import { commitsBehind, knownCommits } from "./read-branches";
import { isAncestor, mergedTree } from "./run-branch";

/** How many of the trunk's commits are searched for a squash of the run's branch. */
const MAX_SQUASH_CANDIDATES = 200;

/** Whether the trunk has a commit's work: in its history, or by a squash or rebase after which merging adds nothing. */
export async function isMergedInto(root: string, commit: string, trunk: string): Promise<boolean> {
  return (await isAncestor(root, commit, trunk)) || (await squashOf(root, commit, trunk)) !== undefined;
}

/**
 * Those of some hashes whose work the trunk has, each with the commit that brought it. They may be of a branch that was
 * squashed and then deleted.
 */
export async function mergedAmong(
  root: string,
  hashes: readonly string[],
  trunk: string,
): Promise<Map<string, string>> {
  const merged = new Map<string, string>();
  for (const hash of await commitsBehind(root, hashes, [trunk])) merged.set(hash, await mergeOf(root, hash, trunk));
  const rest = hashes.filter((hash) => !merged.has(hash));
  const known = await knownCommits(root, rest);
  for (const tip of known.length > 0 ? await gitLines(root, ["merge-base", "--independent", ...known]) : []) {
    const squash = await squashOf(root, tip, trunk);
    if (squash) for (const hash of await commitsBehind(root, rest, [tip])) merged.set(hash, squash);
  }
  return merged;
}

/** The merge by which a commit came into the trunk's history. After a fast-forward, that is the commit itself. */
async function mergeOf(root: string, commit: string, trunk: string): Promise<string> {
  const later = await gitLines(root, ["rev-list", "--parents", "--ancestry-path", trunk, `^${commit}`]);
  const firstParents = new Map(later.map((line) => line.split(" ", 2) as [string, string]));
  let earliest = trunk;
  while (firstParents.has(firstParents.get(earliest) ?? "")) earliest = firstParents.get(earliest)!;
  return firstParents.get(earliest)?.startsWith(commit) ? commit : earliest;
}

/** The trunk's first commit to which merging `commit` adds nothing. */
async function squashOf(root: string, commit: string, trunk: string): Promise<string | undefined> {
  const range = ["--no-show-signature", "--first-parent", trunk, `^${commit}`];
  const latestFirst = (await gitLines(root, ["log", "--format=%H %T", ...range])).map((line) => line.split(" "));
  const hasWork = async (at: number): Promise<boolean> => {
    const [candidate = "", tree] = latestFirst[at]!;
    const merged = await mergedTree(root, candidate, commit);
    return !merged.conflicts && merged.tree === tree;
  };
  // Later commits may have changed the same lines.
  const candidates = Math.min(latestFirst.length, MAX_SQUASH_CANDIDATES);
  let having = 0;
  while (having < candidates && !(await hasWork(having))) having++;
  if (having === candidates) return undefined;
  // Every commit from the squash up to that one has the work, so halving finds the squash.
  for (let lacking = latestFirst.length; lacking - having > 1;) {
    const middle = Math.floor((having + lacking) / 2);
    if (await hasWork(middle)) having = middle;
    else lacking = middle;
  }
  return latestFirst[having]![0];
}
