import type { Head } from "../../operations/session";
import type { UntracedSession, WorkQuery } from "../../operations/work/work-query";
import { ancestorsIn, type GitCommit } from "../commits";
import { USUAL_TRUNKS } from "../head";
import { commitsOnlyOn } from "./branch-commits";
import type { Verdict } from "./commit-copies";
import { commitsWrittenIn } from "./reflog";

/**
 * The commits that may be from the sessions that nothing has traced. The checks read them all, so that taking a task
 * over hides nothing. The log gets those that name the task, or that came from another checkout on a branch of its own.
 * `here` are the commits behind HEAD.
 */
export async function untracedCommits(
  root: string,
  head: Head,
  here: readonly GitCommit[],
  { untraced = [], hints }: WorkQuery,
): Promise<Map<GitCommit, Verdict>> {
  const verdicts = new Map<GitCommit, Verdict>();
  if (untraced.length === 0) return verdicts;
  const writtenHere = commitsWrittenIn(root);
  for (const session of untraced) {
    const branches = [head.branch, session.branch].flatMap((name) =>
      name && !USUAL_TRUNKS.includes(name) ? name : [],
    );
    const onBranch = new Set(
      (await Promise.all(branches.map((name) => commitsOnlyOn(root, name, session.commit)))).flat(),
    );
    for (const commit of commitsDuring(session, here)) {
      const { hash, parents, message, authorTime } = commit;
      if (parents.length > 1 || hints.isRecordedByAnother(hash)) continue;
      // Had the session been in this checkout, its times would be in this machine's zone.
      if (writtenHere.has(hash) && authorTime < session.since) continue;
      const named = hints.taskNamedIn(message);
      const isLikely = named ? named === "this" : onBranch.has(hash) && !writtenHere.has(hash);
      if (isLikely || authorTime < session.idleFrom)
        verdicts.set(commit, { authorship: isLikely ? "likely" : "doubtful", isNew: false });
    }
  }
  return verdicts;
}

/** A log's times have no zone, so a session's first commit tells when it began, if this history has that commit. */
function commitsDuring({ commit, since, until }: UntracedSession, here: readonly GitCommit[]): GitCommit[] {
  const hasStart = commit && here.some(({ parents }) => parents.some((hash) => hash.startsWith(commit)));
  const earlier = ancestorsIn(here, commit);
  return here.filter(
    ({ hash, authorTime }) => !earlier.has(hash) && (hasStart || authorTime >= since) && authorTime < until,
  );
}
