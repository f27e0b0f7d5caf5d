import type { Head } from "../../operations/session";
import type { WorkQuery } from "../../operations/work/work-query";
import { USUAL_TRUNKS } from "../head";
import type { TaskCommit } from "./merged-copies";

const MAX_POSSIBLE_COMMITS = 500;

type PossibleCommits = NonNullable<WorkQuery["possibleCommits"]>;

/** Those of the record that no other task has logged since. */
export function knownPossibleCommits({ possibleCommits = [], hints }: WorkQuery): PossibleCommits {
  return possibleCommits.filter(({ hash }) => !hints.isRecordedByAnother(hash));
}

/**
 * Chooses between new commits here and on a branch that was left behind. Those are an experiment, unless the agent had
 * ended and a person went back to the trunk. What is not chosen stays possible, so that the checks read it if it is
 * merged later.
 */
export function chooseCommits(
  found: readonly TaskCommit[],
  head: Head,
  query: WorkQuery,
): { commits: TaskCommit[]; possibleCommits: PossibleCommits } {
  const present = found.filter(({ isOnlyPossible, isBehindHead }) => isBehindHead || !isOnlyPossible);
  const here = present.filter(({ isNew, isBehindHead, isSquash }) => isNew && isBehindHead && !isSquash);
  const left = here.length > 0 ? present.filter(({ isNew, isBehindHead }) => isNew && !isBehindHead) : [];
  const isBackOnTrunk = query.isInterrupted && left.length > 0 && USUAL_TRUNKS.includes(head.branch ?? "");
  const isLeftByPerson = isBackOnTrunk && here.every(({ authorship }) => authorship !== "own");
  const abandoned = isLeftByPerson ? [] : left;
  const commits = present.flatMap((commit): TaskCommit | [] => {
    if (abandoned.includes(commit)) return [];
    return isLeftByPerson && here.includes(commit) ? { ...commit, authorship: "doubtful" } : commit;
  });
  const unlogged = [...abandoned, ...commits.filter(({ isNew, authorship }) => isNew && authorship === "doubtful")];
  const possibleCommits = [
    ...knownPossibleCommits(query),
    ...unlogged.map(({ hash, authorship }) => ({ hash, authorship })),
  ];
  return { commits, possibleCommits: possibleCommits.slice(-MAX_POSSIBLE_COMMITS) };
}
