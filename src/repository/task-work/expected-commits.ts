import { repeatsSubject } from "../../operations/reconcile/merge-messages";
import type { ExpectedWork, ListedWork, WorkQuery } from "../../operations/work/work-query";
import type { GitCommit } from "../commits";
import { fullKey, type Verdict } from "./commit-copies";
import { isSquashOfAll } from "./merged-copies";
import { commitsWrittenIn } from "./reflog";

interface History {
  readonly root: string;
  /** The commits behind HEAD, whoever made them. */
  readonly here: readonly GitCommit[];
  /** The task's commits, here or on one of its branches. */
  readonly own: ReadonlyMap<GitCommit, Verdict>;
  /** A listed commit, if the clone has it at all. */
  readonly originalOf: (hash: string) => GitCommit | undefined;
}

/**
 * Looks for the work that a task's log lists. `standIns` hold it under another hash and subject: it was squashed, or
 * committed only after it was listed.
 */
export function findExpected(
  expected: ExpectedWork,
  { hints, commits: known }: WorkQuery,
  history: History,
): { missingCommits: ListedWork["commits"]; standIns: GitCommit[] } {
  const { root, here, own, originalOf } = history;
  const lost = withoutFound(expected.commits, history);
  const originals = lost.flatMap(({ hash }) => originalOf(hash) ?? []);
  const unfound = new Set(expected.files.map(({ path }) => path));
  for (const [commit, { isNew }] of own) if (!isNew) for (const { path } of commit.edits) unfound.delete(path);
  const writtenHere = unfound.size > 0 ? commitsWrittenIn(root) : undefined;

  const standsIn = (commit: GitCommit): boolean => {
    const { hash, subject, message, edits, time, parents } = commit;
    const listed = edits.filter(({ path }) => expected.allPaths.has(path));
    if (listed.length === 0 || parents.length > 1) return false;
    if (originals.length === lost.length && isSquashOfAll(commit, originals)) return true;
    if (known.some((each) => each.subject === subject)) return false;
    const hasOnlyListed = listed.length === edits.length;
    if (hasOnlyListed && repeatsSubject(commit, lost)) return true;
    if (own.get(commit)?.isNew) return false;
    const named = hints.taskNamedIn(message);
    if (named || hints.isRecordedByAnother(hash)) return named === "this";
    // With nothing but its files to go by, it has to have come from elsewhere, and to change every one that is missing.
    if (!writtenHere || writtenHere.has(hash) || time < expected.since || (lost.length > 0 && !hasOnlyListed))
      return false;
    return listed.filter(({ path }) => unfound.has(path)).length === unfound.size;
  };
  const standIns = here.filter(standsIn);
  return { missingCommits: standIns.length > 0 ? [] : lost, standIns };
}

/** Those of the `listed` commits that the task's own include neither as they were nor as a copy. */
function withoutFound(listed: ListedWork["commits"], { own, originalOf }: History): ListedWork["commits"] {
  const others = [...own].filter(([commit]) => !listed.some(({ hash }) => commit.hash.startsWith(hash)));
  return listed.filter(({ hash, subject }) => {
    const original = originalOf(hash);
    if (original && own.has(original)) return false;
    // A new commit that only has the same subject is other work.
    const at = others.findIndex(([commit, { isNew }]) =>
      isNew ? original && fullKey(commit) === fullKey(original) : commit.subject === subject,
    );
    if (at >= 0) others.splice(at, 1);
    return at < 0;
  });
}
