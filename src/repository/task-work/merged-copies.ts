import { repeatsSubject } from "../../operations/reconcile/merge-messages";
import { historyOf, tipsOf, type GitCommit } from "../commits";
import { fullKey, type Verdict } from "./commit-copies";
import { netEdits } from "./net-edits";

export interface TaskCommit extends GitCommit, Verdict {
  readonly isBehindHead: boolean;
  /** It holds other work too, as a merge does, and `edits` are only the task's part. */
  readonly isSquash?: boolean;
}

/** A commit that holds a task's earlier work, and is not among those that it is known to have made. */
export const STAND_IN: Verdict = { authorship: "likely", isNew: false };

/**
 * A task's commits, without those on another branch that HEAD has as a cherry-pick or a squash. `here` are all the
 * commits behind HEAD, and `unmerged` the others on the task's branches, whoever made them.
 */
export function withoutMergedOriginals(
  commits: readonly TaskCommit[],
  here: readonly GitCommit[],
  unmerged: readonly GitCommit[],
): TaskCommit[] {
  const own = commits.filter(({ isBehindHead }) => isBehindHead);
  const copied = new Set(own.map(fullKey));
  const left = commits.filter((commit) => commit.isBehindHead || !copied.has(fullKey(commit)));
  const away = left.filter(({ isBehindHead }) => !isBehindHead);
  const files = netEdits(away);
  if (files.size === 0) return left;
  // Somebody may have added to their branch before it was squashed, as in a review.
  const branches = tipsOf(unmerged)
    .map((tip) => historyOf(unmerged, tip))
    .filter((branch) => away.every((commit) => branch.some(({ hash }) => hash === commit.hash)));
  const squash = here.findLast((commit) => [away, ...branches].some((originals) => isSquashOfAll(commit, originals)));
  if (!squash) return left;
  if (own.some(({ hash, authorship, isSquash }) => hash === squash.hash && authorship !== "doubtful" && !isSquash))
    return own;
  const others = left.filter(({ hash }) => hash !== squash.hash);
  // The originals stand for a squash that holds other work too.
  if (squash.edits.some(({ path }) => !files.has(path))) return others.map((each) => ({ ...each, isBehindHead: true }));
  return [{ ...squash, ...STAND_IN, isBehindHead: true }, ...others.filter(({ isBehindHead }) => isBehindHead)];
}

/**
 * It changes all their files, and lists their last subject or leaves some as they did. The rest may have been merged
 * with other changes, but none is left as it was halfway through them.
 */
export function isSquashOfAll(commit: GitCommit, originals: readonly GitCommit[]): boolean {
  const last = originals.at(-1);
  if (!last || commit.parents.length > 1 || commit.time < last.authorTime) return false;
  const files = netEdits(originals);
  const shared = commit.edits.filter(({ path }) => files.has(path));
  if (shared.length === 0 || shared.length < files.size) return false;
  const differing = shared.filter(({ path, after }) => files.get(path)!.after !== after);
  const isHalfway = differing.some(({ path, after }) =>
    originals.some(({ edits }) => edits.some((edit) => edit.path === path && edit.after === after)),
  );
  return !isHalfway && (differing.length < shared.length || repeatsSubject(commit, originals));
}
