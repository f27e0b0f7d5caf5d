import { repeatsSubject } from "../../operations/reconcile/merge-messages";
import type { Authorship } from "../../operations/work/work-query";
import type { GitCommit } from "../commits";
import type { ReflogEntry } from "./reflog";

export interface Verdict {
  readonly authorship: Exclude<Authorship, "other">;
  /** Made since the checkpoint. */
  readonly isNew: boolean;
  /** It counts only while the worktree has it. */
  readonly isOnlyPossible?: boolean;
}

/** Undefined for a commit that is somebody else's. */
type Verdicts = ReadonlyMap<GitCommit, Verdict | undefined>;

/**
 * The task's commits among the `live` ones, oldest first. A rebase, cherry-pick or squash makes new commits, which
 * belong to whoever made the originals. Of an original that this clone lacks, only its subject is known.
 */
export function followCopies(
  live: readonly GitCommit[],
  verdicts: Verdicts,
  entries: readonly ReflogEntry[],
  isCopyOfLost: (commit: GitCommit) => boolean,
): Map<GitCommit, Verdict> {
  const verdictOfOriginal = copyFinder(verdicts, entries);
  const liveKeys = new Set(live.map(fullKey));
  const vanished = [...verdicts].filter(([commit, verdict]) => verdict && !liveKeys.has(fullKey(commit)));
  const verdictOf = (commit: GitCommit): Verdict | undefined => {
    if (verdicts.has(commit)) return verdicts.get(commit);
    if (isCopyOfLost(commit)) return { authorship: "likely", isNew: false };
    const squashed = vanished.map(([original]) => original);
    return verdictOfOriginal(commit) ?? (isSquashOf(commit, squashed) ? vanished.at(-1)![1] : undefined);
  };

  const judged = live.toReversed().map((commit) => ({ commit, verdict: verdictOf(commit) }));
  const others = judged.filter(({ verdict }) => !verdict).map(({ commit }) => commit);
  const places = new Map(entries.map(({ to }, at) => [to, at] as const).reverse());
  const placeOf = ({ hash }: GitCommit): number => places.get(hash) ?? Infinity;
  const repeatsOthers = (commit: GitCommit): boolean =>
    hasOnlyVersionsOf(
      commit,
      others.filter(
        (other) => other.time < commit.time || (other.time === commit.time && placeOf(other) < placeOf(commit)),
      ),
    );
  return new Map(
    judged.flatMap(({ commit, verdict }) =>
      verdict && !(verdict.isNew && repeatsOthers(commit)) ? [[commit, verdict]] : [],
    ),
  );
}

const dateKey = ({ author, authorTime }: GitCommit): string => `${author} ${authorTime}`;
export const fullKey = (commit: GitCommit): string => `${dateKey(commit)} ${commit.subject}`;

/** A copy keeps the author, the date and, unless a rebase stopped to edit it, the subject. */
function copyFinder(verdicts: Verdicts, entries: readonly ReflogEntry[]): (commit: GitCommit) => Verdict | undefined {
  const byKey = new Map<string, Verdict>();
  for (const [commit, verdict] of verdicts)
    if (verdict) byKey.set(dateKey(commit), verdict).set(fullKey(commit), verdict);
  const edited = new Set(
    entries.filter(({ action }) => /\((?:reword|squash|fixup|continue)\)$/.test(action)).map(({ to }) => to),
  );
  return (commit) => byKey.get(fullKey(commit)) ?? (edited.has(commit.hash) ? byKey.get(dateKey(commit)) : undefined);
}

/** It changes only their files, and either leaves those as they did or lists their last subject. */
function isSquashOf(commit: GitCommit, originals: readonly GitCommit[]): boolean {
  if (originals.length === 0 || commit.edits.length === 0 || commit.time < originals[0]!.time) return false;
  const paths = new Set(originals.flatMap(({ edits }) => edits.map(({ path }) => path)));
  if (!commit.edits.every(({ path }) => paths.has(path))) return false;
  return hasOnlyVersionsOf(commit, originals) || repeatsSubject(commit, originals);
}

function hasOnlyVersionsOf({ edits }: GitCommit, commits: readonly GitCommit[]): boolean {
  const isIn = (edit: GitCommit["edits"][number]): boolean =>
    commits.some((other) => other.edits.some(({ path, after }) => path === edit.path && after === edit.after));
  return edits.some(({ after }) => after) && edits.every(isIn);
}
