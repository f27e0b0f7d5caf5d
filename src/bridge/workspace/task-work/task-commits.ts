import { existsSync } from "node:fs";
import type { Head } from "../../../operations/session";
import { shortHash } from "../../../operations/work/logged-work";
import type { Authorship, WorkQuery } from "../../../operations/work/work-query";
import type { CodeFolder } from "../changes/file-edit";
import { checkoutOf, inMainCheckout } from "../checkout";
import { readCommits, type GitCommit } from "../commits";
import { git, required } from "../git";
import { USUAL_TRUNKS } from "../head";
import { commitJudge, ownAddresses } from "./commit-authorship";
import { isNewCommit, reflogSince, withoutVisits, type ReflogEntry } from "./reflog";

export interface TaskCommit extends GitCommit {
  readonly authorship: Exclude<Authorship, "other">;
  /** Made since the checkpoint. */
  readonly isNew: boolean;
  readonly isBehindHead: boolean;
}

export interface TaskCommits {
  /** Oldest first. */
  readonly commits: readonly TaskCommit[];
  /** An amend or a reset has folded commits from before the checkpoint into new ones. */
  readonly hasRewrittenStart: boolean;
}

type Verdict = Pick<TaskCommit, "authorship" | "isNew">;

/** A task's commits as they are now: those known before, and those made since the checkpoint, after any rebase. */
export async function taskCommits(folder: CodeFolder, head: Head, query: WorkQuery): Promise<TaskCommits> {
  const { root, isCode } = folder;
  const { entries, branchesWithoutReflog } = reflogsOf(root, head, query);
  const made = withoutVisits(entries).filter(isNewCommit);
  const mayHaveNew = made.length > 0 || branchesWithoutReflog.length > 0;
  if (!mayHaveNew && query.commits.length === 0) return { commits: [], hasRewrittenStart: false };

  const branches = [
    ...query.branches,
    ...entries.flatMap(({ checkout }) => (checkout ? [checkout.from, checkout.to] : [])),
  ];
  const base = query.firstCommit ?? entries[0]?.from;
  const range = ["HEAD", ...branches.flatMap(refsOf), ...(base ? [`^${base}`] : [])];
  const [listed, addresses, guessed] = await Promise.all([
    readCommits(root, range, isCode, ["--ignore-missing", "--date-order", "-c"]),
    ownAddresses(root),
    Promise.all(branchesWithoutReflog.map((branch) => commitsOnlyOn(root, branch, query))),
  ]);
  const live = required(listed, root);
  const byHash = new Map(live.map((commit) => [shortHash(commit.hash), commit]));
  const wanted = [...query.commits.map(({ hash }) => hash), ...made.map(({ to }) => to)];
  const gone = wanted.filter((hash) => !byHash.has(shortHash(hash)));
  const originals = gone.length > 0 ? await readCommits(root, gone, isCode, ["--ignore-missing", "--no-walk"]) : [];
  for (const commit of originals ?? []) byHash.set(shortHash(commit.hash), commit);

  const judge = commitJudge(query, addresses);
  const verdicts = new Map<GitCommit, Verdict | undefined>();
  const decide = (hash: string, isNew: boolean, authorshipOf: (commit: GitCommit) => Authorship): void => {
    const commit = byHash.get(shortHash(hash));
    if (!commit || verdicts.has(commit)) return;
    const authorship = authorshipOf(commit);
    verdicts.set(commit, authorship === "other" ? undefined : { authorship, isNew });
  };
  for (const { hash } of query.commits) decide(hash, false, () => (query.hints.isWorktreeShared ? "likely" : "own"));
  for (const { to } of made) decide(to, true, (commit) => judge(commit, true));
  for (const hash of guessed.flat())
    decide(hash, true, (commit) => (isMadeDuring(commit, query) ? judge(commit, false) : "other"));
  for (const { to } of entries.filter(isNewCommit)) decide(to, true, () => "other");

  const lostSubjects = query.commits.filter(({ hash }) => !byHash.has(shortHash(hash))).map(({ subject }) => subject);
  const verdictOf = copyFinder(verdicts, entries, lostSubjects);
  const behindHead = ancestorsIn(live, head.commit);
  const commits = live.toReversed().flatMap((commit): TaskCommit[] => {
    const verdict = verdictOf(commit);
    return verdict ? [{ ...commit, ...verdict, isBehindHead: behindHead.has(commit.hash) }] : [];
  });
  const others = live.filter((commit) => !verdictOf(commit));
  return {
    commits: withoutStrays(commits, others),
    hasRewrittenStart: entries.some(({ action }) => action === "commit (amend)" || action === "reset"),
  };
}

/**
 * The reflog of this worktree since the checkpoint, after that of the worktree in which the work began. Where there is
 * none to read, the branch has to tell.
 */
function reflogsOf(
  root: string,
  head: Head,
  { checkpoint, until, isTakenOver }: WorkQuery,
): { entries: ReflogEntry[]; branchesWithoutReflog: string[] } {
  if (!checkpoint) return { entries: [], branchesWithoutReflog: [] };
  const here = reflogSince(root, checkpoint, until);
  const hasMoved = head.commit !== checkpoint.commit;
  const unlogged = !here && hasMoved ? [head.branch ?? "HEAD"] : [];
  const former = checkpoint.worktree?.root;
  const isLinked = former !== undefined && (!existsSync(former) || isLinkedWorktree(former));
  if (former === root || !(isTakenOver || isLinked)) return { entries: here ?? [], branchesWithoutReflog: unlogged };

  const isReadable = former !== undefined && existsSync(former) && inMainCheckout(former) === inMainCheckout(root);
  const there = isReadable ? reflogSince(former, checkpoint, until) : undefined;
  // Without its worktree, the commits on a trunk could be anybody's.
  const branch = there || USUAL_TRUNKS.includes(checkpoint.branch ?? "") ? [] : (checkpoint.branch ?? []);
  return { entries: [...(there ?? []), ...(here ?? [])], branchesWithoutReflog: unlogged.concat(branch) };
}

export function isLinkedWorktree(root: string): boolean {
  const checkout = checkoutOf(root);
  return checkout !== undefined && checkout.root !== checkout.mainRoot;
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

/**
 * Gives a copy of a commit the verdict on its original. A rebase or cherry-pick keeps the author, the date and, unless
 * it rewords, the subject. Of an original that this clone lacks, only the subject is known.
 */
function copyFinder(
  verdicts: ReadonlyMap<GitCommit, Verdict | undefined>,
  entries: readonly ReflogEntry[],
  lostSubjects: readonly string[],
): (commit: GitCommit) => Verdict | undefined {
  const dateKey = ({ author, authorTime }: GitCommit): string => `${author} ${authorTime}`;
  const fullKey = (commit: GitCommit): string => `${dateKey(commit)} ${commit.subject}`;
  const byKey = new Map<string, Verdict>();
  for (const [commit, verdict] of verdicts)
    if (verdict) byKey.set(dateKey(commit), verdict).set(fullKey(commit), verdict);
  const reworded = new Set(
    entries.filter(({ action }) => /\((?:reword|squash|fixup|continue)\)$/.test(action)).map(({ to }) => to),
  );
  return (commit) => {
    if (verdicts.has(commit)) return verdicts.get(commit);
    if (lostSubjects.includes(commit.subject)) return { authorship: "likely", isNew: false };
    return byKey.get(fullKey(commit)) ?? (reworded.has(commit.hash) ? byKey.get(dateKey(commit)) : undefined);
  };
}

/** `commits` lists children before their parents. */
function ancestorsIn(commits: readonly GitCommit[], head: string | undefined): Set<string> {
  const found = new Set<string>();
  for (const { hash, parents } of commits)
    if (found.has(hash) || (head && hash.startsWith(head))) for (const each of [hash, ...parents]) found.add(each);
  return found;
}

/** Leaves out a squash of others' commits, and new commits on a branch that was left behind for work on this one. */
function withoutStrays(commits: readonly TaskCommit[], others: readonly GitCommit[]): TaskCommit[] {
  const othersVersions = new Set(others.flatMap(({ edits }) => edits.map(({ path, after }) => `${after} ${path}`)));
  const isSquashOfOthers = ({ edits }: TaskCommit): boolean =>
    edits.some(({ after }) => after) && edits.every(({ path, after }) => othersVersions.has(`${after} ${path}`));
  const kept = commits.filter((commit) => !(commit.isNew && isSquashOfOthers(commit)));
  const hasNewHere = kept.some(({ isNew, isBehindHead }) => isNew && isBehindHead);
  return kept.filter(({ isNew, isBehindHead }) => isBehindHead || !isNew || !hasNewHere);
}
