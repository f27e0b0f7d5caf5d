import { existsSync } from "node:fs";
import type { Head } from "../../operations/session";
import { shortHash } from "../../operations/work/logged-work";
import type { Authorship, ListedWork, WorkQuery } from "../../operations/work/work-query";
import type { CodeFolder } from "../changes/file-edit";
import { inMainCheckout, isInLinkedWorktree } from "../checkout";
import { ancestorsIn, readCommits, type GitCommit } from "../commits";
import { required } from "../git";
import { USUAL_TRUNKS } from "../head";
import { commitsOnlyOn, refsOf } from "./branch-commits";
import { commitJudge, ownAddresses } from "./commit-authorship";
import { followCopies, fullKey, type Verdict } from "./commit-copies";
import { findExpected } from "./expected-commits";
import { withoutMergedOriginals, type TaskCommit } from "./merged-copies";
import { chooseCommits, knownPossibleCommits } from "./possible-commits";
import { commitsWrittenIn, isNewCommit, reflogSince, withoutVisits, type ReflogEntry } from "./reflog";
import { withSquashesAsMerges } from "./squash-merges";
import { untracedCommits } from "./untraced-commits";

export interface TaskCommits {
  /** Oldest first. */
  readonly commits: readonly TaskCommit[];
  /** For the record. Those that the worktree has are among `commits` too. */
  readonly possibleCommits?: WorkQuery["possibleCommits"];
  /** An amend or a reset has folded commits from before the checkpoint into new ones. */
  readonly hasRewrittenStart: boolean;
  /** Of the expected commits. */
  readonly missingCommits: ListedWork["commits"];
  /** One of `commits` holds expected work that was squashed, or committed later, somewhere else. */
  readonly hasStandIn: boolean;
  /** Also of those that are on no branch any more, but not of those that a run has merged with other tasks'. */
  readonly ownHashes: readonly string[];
}

/** A task's commits as they are now: those known before, and those made since the checkpoint, after any rebase. */
export async function taskCommits(folder: CodeFolder, head: Head, query: WorkQuery): Promise<TaskCommits> {
  const { root, isCode } = folder;
  const { entries, branchesWithoutReflog } = reflogsOf(root, head, query);
  const made = withoutVisits(entries).filter(isNewCommit);
  const mayHaveNew = made.length > 0 || branchesWithoutReflog.length > 0;
  const possible = knownPossibleCommits(query);
  const known = [...query.commits, ...possible];
  if (!mayHaveNew && known.length === 0 && !query.expected && !query.untraced?.length)
    return { commits: [], hasRewrittenStart: false, missingCommits: [], hasStandIn: false, ownHashes: [] };

  const branches = [
    ...query.branches,
    ...entries.flatMap(({ checkout }) => (checkout ? [checkout.from, checkout.to] : [])),
  ];
  const base = query.firstCommit ?? entries[0]?.from;
  const range = ["HEAD", ...branches.flatMap(refsOf), ...(base ? [`^${base}`] : [])];
  const [listed, guessed] = await Promise.all([
    readCommits(root, range, isCode, ["--ignore-missing", "--date-order", "-c"]),
    Promise.all(branchesWithoutReflog.map((branch) => commitsOnlyOn(root, branch, query.checkpoint?.commit))),
  ]);
  const live = required(listed, root);
  const byHash = new Map(live.map((commit) => [shortHash(commit.hash), commit]));
  const wanted = [...known.map(({ hash }) => hash), ...made.map(({ to }) => to)];
  const gone = wanted.filter((hash) => !byHash.has(shortHash(hash)));
  const originals = gone.length > 0 ? await readCommits(root, gone, isCode, ["--ignore-missing", "--no-walk"]) : [];
  for (const commit of originals ?? []) byHash.set(shortHash(commit.hash), commit);

  const addresses = await ownAddresses(root, live);
  const judge = commitJudge(query, addresses, root);
  const verdicts = new Map<GitCommit, Verdict | undefined>();
  const decide = (hash: string, isNew: boolean, authorshipOf: (commit: GitCommit) => Authorship): void => {
    const commit = byHash.get(shortHash(hash));
    if (!commit || verdicts.has(commit)) return;
    const authorship = authorshipOf(commit);
    verdicts.set(commit, authorship === "other" ? undefined : { authorship, isNew });
  };
  for (const { hash } of query.commits) decide(hash, false, () => (query.hints.isWorktreeShared ? "likely" : "own"));
  for (const { hash, authorship } of possible) {
    const commit = byHash.get(shortHash(hash));
    if (commit && !verdicts.has(commit)) verdicts.set(commit, { authorship, isNew: false, isOnlyPossible: true });
  }
  // After a start that was made elsewhere, the task's branch tells more than this worktree's reflog.
  const onBranch = new Set(query.foreignStart ? guessed.flat() : []);
  for (const { to } of made) decide(to, true, (commit) => judge(commit, !onBranch.has(to)));
  for (const hash of guessed.flat())
    decide(hash, true, (commit) => (isMadeDuring(commit, query) ? judge(commit, false) : "other"));
  for (const { to } of entries.filter(isNewCommit)) decide(to, true, () => "other");

  const lostSubjects = query.commits.filter(({ hash }) => !byHash.has(shortHash(hash))).map(({ subject }) => subject);
  // What the caller wrote here is no copy of another checkout's commit, even if both are called "wip".
  const writtenHere = query.expected && lostSubjects.length > 0 ? commitsWrittenIn(root) : undefined;
  const isCopyOfLost = ({ hash, subject, author }: GitCommit): boolean =>
    lostSubjects.includes(subject) && !(writtenHere?.has(hash) && (addresses.size === 0 || addresses.has(author)));
  const followed = followCopies(live, verdicts, entries, isCopyOfLost);
  const behindHead = ancestorsIn(live, head.commit);
  const here = live.filter(({ hash }) => behindHead.has(hash));
  const unmerged = live.filter(({ hash }) => !behindHead.has(hash));
  const originalOf = (hash: string): GitCommit | undefined => byHash.get(shortHash(hash));
  // A squash of the run's branch holds many tasks' work, so it is no task's copy. The originals stand for it.
  const merged = new Set(query.mergedCommits?.flatMap((hash) => originalOf(hash) ?? []));
  const hasCopies = [...followed.keys()].some((commit) => !verdicts.has(commit));
  const squashed = hasCopies ? [] : [...merged].filter((commit) => !followed.has(commit));
  const own = new Map([...squashed.map((commit) => [commit, verdicts.get(commit)!] as const), ...followed]);
  const { missingCommits, standIns } = findExpected(query, { root, here, own, originalOf });
  const untraced = await untracedCommits(root, head, here, query);

  const commits = [...squashed, ...live.toReversed()].flatMap((commit): TaskCommit | [] => {
    const verdict = own.get(commit) ?? untraced.get(commit);
    if (standIns.has(commit) && (!verdict || verdict.authorship === "doubtful")) return standIns.get(commit)!;
    const isBehindHead = behindHead.has(commit.hash) || squashed.includes(commit);
    return verdict ? { ...commit, ...verdict, isBehindHead } : [];
  });
  const ownCommits = [...verdicts, ...followed].flatMap(([commit, verdict]) =>
    verdict && !merged.has(commit) ? commit : [],
  );
  const ownKeys = new Set(ownCommits.map(fullKey));
  const judged = await withSquashesAsMerges(folder, commits, query, (commit) => ownKeys.has(fullKey(commit)));
  const chosen = chooseCommits(judged, head, query);
  return {
    commits: withoutMergedOriginals(chosen.commits, here, unmerged),
    possibleCommits: chosen.possibleCommits,
    hasRewrittenStart: entries.some(({ action }) => action === "commit (amend)" || action === "reset"),
    missingCommits,
    hasStandIn: standIns.size > 0,
    ownHashes: ownCommits.map(({ hash }) => hash),
  };
}

/**
 * The reflog of this worktree since the checkpoint, after that of the worktree in which the work began. Where there is
 * none to read, the branch has to tell.
 */
function reflogsOf(
  root: string,
  head: Head,
  { checkpoint, until, isTakenOver, foreignStart }: WorkQuery,
): { entries: ReflogEntry[]; branchesWithoutReflog: string[] } {
  if (!checkpoint) return { entries: [], branchesWithoutReflog: [] };
  const here = reflogSince(root, checkpoint, until);
  if (foreignStart?.isListed) return { entries: here ?? [], branchesWithoutReflog: [] };
  const hasMoved = head.commit !== checkpoint.commit;
  const unlogged = !here && hasMoved ? [head.branch ?? "HEAD"] : [];
  const former = checkpoint.worktree?.root;
  const isLinked = former !== undefined && (!existsSync(former) || isInLinkedWorktree(former));
  if (former === root || !(isTakenOver || isLinked)) return { entries: here ?? [], branchesWithoutReflog: unlogged };

  const isReadable = former !== undefined && existsSync(former) && inMainCheckout(former) === inMainCheckout(root);
  const there = isReadable ? reflogSince(former, checkpoint, until) : undefined;
  // Without its worktree, the commits on a trunk could be anybody's.
  const branch = there || USUAL_TRUNKS.includes(checkpoint.branch ?? "") ? [] : (checkpoint.branch ?? []);
  return { entries: [...(there ?? []), ...(here ?? [])], branchesWithoutReflog: unlogged.concat(branch) };
}

function isMadeDuring({ authorTime }: GitCommit, { checkpoint, until = Infinity }: WorkQuery): boolean {
  return authorTime + 1_000 > checkpoint!.time && authorTime < until;
}
