import { repeatsSubject } from "../../operations/reconcile/merge-messages";
import type { ListedWork, WorkQuery } from "../../operations/work/work-query";
import type { FileEdit } from "../changes/file-edit";
import type { GitCommit } from "../commits";
import { fullKey, type Verdict } from "./commit-copies";
import { isSquashOfAll, STAND_IN, type TaskCommit } from "./merged-copies";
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

const NOTHING_MISSING = { missingCommits: [], standIns: new Map<GitCommit, TaskCommit>() };

/**
 * Looks for the work that a task's log lists. `standIns` hold it under another hash and subject: it was squashed, or
 * committed only after it was listed.
 */
export function findExpected(
  { expected, hints, commits: known, mergedCommits }: WorkQuery,
  history: History,
): { missingCommits: ListedWork["commits"]; standIns: Map<GitCommit, TaskCommit> } {
  if (!expected) return NOTHING_MISSING;
  const { root, here, own, originalOf } = history;
  const lost = withoutFound(expected.commits, history);
  const originals = lost.flatMap(({ hash }) => originalOf(hash) ?? []);
  const unfound = new Set(expected.files.map(({ path }) => path));
  for (const [commit, { isNew }] of own) if (!isNew) for (const { path } of commit.edits) unfound.delete(path);
  if (lost.length + unfound.size === 0 && !expected.mayHaveUncommitted) return NOTHING_MISSING;
  const writtenHere = unfound.size > 0 ? commitsWrittenIn(root) : undefined;

  // Work that was left uncommitted, or that a run has merged, usually arrives together with other work.
  const mayBeMixed = lost.every(({ hash }) => mergedCommits?.includes(hash));
  const listedIn = ({ edits }: GitCommit): FileEdit[] => edits.filter(({ path }) => expected.allPaths.has(path));

  const standsIn = (commit: GitCommit): boolean => {
    const { hash, subject, message, edits, time, parents } = commit;
    const listed = listedIn(commit);
    if (listed.length === 0 || parents.length > 1) return false;
    if (originals.length === lost.length && isSquashOfAll(commit, originals)) return true;
    if (known.some((each) => each.subject === subject)) return false;
    const hasAllUnfound = listed.filter(({ path }) => unfound.has(path)).length === unfound.size;
    if (hasAllUnfound && repeatsSubject(commit, lost)) return true;
    if (own.get(commit)?.isNew) return false;
    const named = hints.taskNamedIn(message);
    if (named || hints.isRecordedByAnother(hash)) return named === "this";
    // With nothing but its files to go by, it has to be a later commit from another checkout.
    const isFromElsewhere = writtenHere !== undefined && !writtenHere.has(hash) && time >= expected.since;
    return isFromElsewhere && hasAllUnfound && (mayBeMixed || listed.length === edits.length);
  };
  const standIns = here.filter(standsIn).map((commit) => {
    const edits = listedIn(commit);
    const isSquash = edits.length < commit.edits.length;
    return [commit, { ...commit, ...STAND_IN, edits, isSquash, isBehindHead: true }] as const;
  });
  return { missingCommits: standIns.length > 0 ? [] : lost, standIns: new Map(standIns) };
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
