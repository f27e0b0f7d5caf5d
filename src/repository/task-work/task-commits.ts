import { existsSync } from "node:fs";
import type { Head } from "../../operations/session";
import { shortHash } from "../../operations/work/logged-work";
import type { Authorship, ListedWork, WorkQuery } from "../../operations/work/work-query";
import type { CodeFolder } from "../changes/file-edit";
import { inMainCheckout, isInLinkedWorktree } from "../checkout";
import { readCommits, type GitCommit } from "../commits";
import { git, required } from "../git";
import { USUAL_TRUNKS } from "../head";
import { commitJudge, ownAddresses } from "./commit-authorship";
import { followCopies, type Verdict } from "./commit-copies";
import { findExpected } from "./expected-commits";
import { STAND_IN, withoutMergedOriginals, type TaskCommit } from "./merged-copies";
import { isNewCommit, reflogSince, withoutVisits, type ReflogEntry } from "./reflog";

export interface TaskCommits {
  /** Oldest first. */
  readonly commits: readonly TaskCommit[];
  /** An amend or a reset has folded commits from before the checkpoint into new ones. */
  readonly hasRewrittenStart: boolean;
  /** Of the expected commits. */
  readonly missingCommits: ListedWork["commits"];
  /** One of `commits` holds expected work that was squashed, or committed later, somewhere else. */
  readonly hasStandIn: boolean;
}

/** A task's commits as they are now: those known before, and those made since the checkpoint, after any rebase. */
export async function taskCommits(folder: CodeFolder, head: Head, query: WorkQuery): Promise<TaskCommits> {
  const { root, isCode } = folder;
  const { entries, branchesWithoutReflog } = reflogsOf(root, head, query);
  const made = withoutVisits(entries).filter(isNewCommit);
  const mayHaveNew = made.length > 0 || branchesWithoutReflog.length > 0;
  if (!mayHaveNew && query.commits.length === 0 && !query.expected)
    return { commits: [], hasRewrittenStart: false, missingCommits: [], hasStandIn: false };

  const branches = [
    ...query.branches,
    ...entries.flatMap(({ checkout }) => (checkout ? [checkout.from, checkout.to] : [])),
  ];
  const base = query.firstCommit ?? entries[0]?.from;
  const range = ["HEAD", ...branches.flatMap(refsOf), ...(base ? [`^${base}`] : [])];
  const [listed, guessed] = await Promise.all([
    readCommits(root, range, isCode, ["--ignore-missing", "--date-order", "-c"]),
    Promise.all(branchesWithoutReflog.map((branch) => commitsOnlyOn(root, branch, query))),
  ]);
  const live = required(listed, root);
  const byHash = new Map(live.map((commit) => [shortHash(commit.hash), commit]));
  const wanted = [...query.commits.map(({ hash }) => hash), ...made.map(({ to }) => to)];
  const gone = wanted.filter((hash) => !byHash.has(shortHash(hash)));
  const originals = gone.length > 0 ? await readCommits(root, gone, isCode, ["--ignore-missing", "--no-walk"]) : [];
  for (const commit of originals ?? []) byHash.set(shortHash(commit.hash), commit);

  const judge = commitJudge(query, await ownAddresses(root, live), root);
  const verdicts = new Map<GitCommit, Verdict | undefined>();
  const decide = (hash: string, isNew: boolean, authorshipOf: (commit: GitCommit) => Authorship): void => {
    const commit = byHash.get(shortHash(hash));
    if (!commit || verdicts.has(commit)) return;
    const authorship = authorshipOf(commit);
    verdicts.set(commit, authorship === "other" ? undefined : { authorship, isNew });
  };
  for (const { hash } of query.commits) decide(hash, false, () => (query.hints.isWorktreeShared ? "likely" : "own"));
  // After a start that was made elsewhere, the task's branch tells more than this worktree's reflog.
  const onBranch = new Set(query.foreignStart ? guessed.flat() : []);
  for (const { to } of made) decide(to, true, (commit) => judge(commit, !onBranch.has(to)));
  for (const hash of guessed.flat())
    decide(hash, true, (commit) => (isMadeDuring(commit, query) ? judge(commit, false) : "other"));
  for (const { to } of entries.filter(isNewCommit)) decide(to, true, () => "other");

  const lostSubjects = query.commits.filter(({ hash }) => !byHash.has(shortHash(hash))).map(({ subject }) => subject);
  const followed = followCopies(live, verdicts, entries, lostSubjects);
  const behindHead = ancestorsIn(live, head.commit);
  const here = live.filter(({ hash }) => behindHead.has(hash));
  const originalOf = (hash: string): GitCommit | undefined => byHash.get(shortHash(hash));
  const { missingCommits = [], standIns = [] } = query.expected
    ? findExpected(query.expected, query, { root, here, own: followed, originalOf })
    : {};
  const own = new Map(followed);
  for (const commit of standIns)
    if ((own.get(commit)?.authorship ?? "doubtful") === "doubtful") own.set(commit, STAND_IN);
  const commits = live
    .filter((commit) => own.has(commit))
    .map((commit) => ({ ...commit, ...own.get(commit)!, isBehindHead: behindHead.has(commit.hash) }))
    .reverse();
  // A squash of the run's branch holds many tasks' work, so it is no task's copy. The originals stand for it.
  const hasCopies = [...own.keys()].some((commit) => !verdicts.has(commit));
  const squashed = [...new Set(hasCopies ? [] : query.mergedCommits?.flatMap((hash) => originalOf(hash) ?? []))]
    .filter((commit) => !own.has(commit))
    .map((commit) => ({ ...commit, ...verdicts.get(commit)!, isBehindHead: true }));
  return {
    commits: [...squashed, ...withoutMergedOriginals(withoutAbandoned(commits), here)],
    hasRewrittenStart: entries.some(({ action }) => action === "commit (amend)" || action === "reset"),
    missingCommits: missingCommits.filter(({ hash }) => !squashed.some((each) => each.hash.startsWith(hash))),
    hasStandIn: standIns.length > 0,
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

/** A name may come from a note, so one that git could read as a range or an option is left out. */
function refsOf(branch: string): string[] {
  if (branch === "HEAD") return [branch];
  return /[\s~^:?*[\\]|\.\.|@\{/.test(branch) ? [] : [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
}

/** Since the checkpoint, without what was merged in, or came from a trunk by a rebase or a pull. */
async function commitsOnlyOn(root: string, branch: string, { checkpoint }: WorkQuery): Promise<string[]> {
  const trunks = USUAL_TRUNKS.includes(branch) ? [] : USUAL_TRUNKS.flatMap(refsOf);
  const range = [...refsOf(branch), ...[...trunks, checkpoint?.commit].flatMap((ref) => (ref ? `^${ref}` : []))];
  const args = ["rev-list", "--ignore-missing", "--first-parent", "--no-merges", "--stdin"];
  return (await git(root, args, `${range.join("\n")}\n`))?.split("\n").filter(Boolean) ?? [];
}

function isMadeDuring({ authorTime }: GitCommit, { checkpoint, until = Infinity }: WorkQuery): boolean {
  return authorTime + 1_000 > checkpoint!.time && authorTime < until;
}

/** `commits` lists children before their parents. */
function ancestorsIn(commits: readonly GitCommit[], head: string | undefined): Set<string> {
  const found = new Set<string>();
  for (const { hash, parents } of commits)
    if (found.has(hash) || (head && hash.startsWith(head))) for (const each of [hash, ...parents]) found.add(each);
  return found;
}

/** New commits on a branch that was left behind are an experiment, or somebody else's, if there is new work here too. */
function withoutAbandoned(commits: readonly TaskCommit[]): TaskCommit[] {
  const hasNewHere = commits.some(({ isNew, isBehindHead }) => isNew && isBehindHead);
  return commits.filter(({ isNew, isBehindHead }) => isBehindHead || !isNew || !hasNewHere);
}
