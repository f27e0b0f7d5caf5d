import { groupBy } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import { shortHash, type LoggedWork, type WorkSession } from "../work/logged-work";
import { commitIndex } from "./commit-index";
import { findEqualPatches, type PatchQuery } from "./equal-patches";
import type { Commit, GitSnapshot } from "./git-snapshot";
import { repeatsSubject } from "./merge-messages";

/** Where a node's finished work is. Without evidence either way it is `unknown`. */
export type MergeState =
  { readonly place: "unknown" | "dropped" } | { readonly place: "here" | "trunk" | "branch"; readonly commit: Commit };

const UNKNOWN: MergeState = { place: "unknown" };

interface NodeWork {
  readonly node: PlanNode;
  readonly work: WorkSession;
  /** The last commit of its branch, unless that is a trunk or checked out. */
  readonly tip?: string;
}

/**
 * Work is merged if a trunk or HEAD has its last commit, a later commit with the same patch, or a later commit that
 * names it and changes its files.
 */
export async function mergeStateFinder(
  snapshot: GitSnapshot,
  logged: ReadonlyMap<PlanNode, LoggedWork>,
): Promise<(node: PlanNode) => MergeState> {
  const merged = commitIndex([...snapshot.ahead, ...snapshot.history]);
  const unmerged = commitIndex(snapshot.unmerged);
  const onBranch = groupBy(snapshot.unmerged.toReversed(), ({ branch }) => branch);
  const ahead = new Set(snapshot.ahead);
  const states = new Map<PlanNode, MergeState>();
  const markMerged = (node: PlanNode, commit: Commit): unknown =>
    states.set(node, { place: ahead.has(commit) ? "trunk" : "here", commit });

  const open: NodeWork[] = [];
  for (const [node, { latestWork }] of logged) {
    const { branch } = node.note;
    const isOwnBranch = branch !== undefined && branch !== snapshot.branch && !snapshot.trunks.includes(branch);
    const tip = isOwnBranch ? snapshot.tips.get(branch) : undefined;
    const work = withBranchCommits(latestWork, (tip && onBranch.get(branch!)) || []);
    if (!work || (work.commits.length === 0 && !isOwnBranch)) continue;
    const last = work.commits.at(-1)?.hash ?? (merged.laterChanges(work).length > 0 ? tip : undefined);
    const commit =
      merged.withHash(last) ?? merged.naming(node).find((each) => merged.laterChanges(work).includes(each));
    if (commit) markMerged(node, commit);
    else open.push({ node, work, tip });
  }

  const lost = open
    .flatMap(({ work }) => work.commits.map(({ hash }) => hash))
    .filter((hash) => !unmerged.withHash(hash));
  const loose = commitIndex(await snapshot.commitsByHash(lost));
  const commitsOf = ({ work }: NodeWork): Commit[] =>
    work.commits.flatMap(({ hash }) => unmerged.withHash(hash) ?? loose.withHash(hash) ?? []);
  const isReadable = (each: NodeWork): boolean =>
    each.work.commits.length > 0 && commitsOf(each).length === each.work.commits.length;
  const byBranch = groupBy(open, ({ node }) => node.note.branch);
  const queries = open.filter(isReadable).map((each): PatchQuery & NodeWork => {
    const { branch } = each.node.note;
    const siblings = (branch ? byBranch.get(branch)! : []).flatMap(commitsOf).sort((a, b) => a.time - b.time);
    const commits = commitsOf(each);
    // A squash holds the whole branch, where later work may have rewritten this task's lines.
    const branches = [onBranch.get(branch ?? "") ?? [], siblings].filter((all) => all.includes(commits.at(-1)!));
    return { ...each, commits, branches, candidates: merged.laterChanges(each.work) };
  });
  for (const [{ node }, commit] of await findEqualPatches(snapshot, queries)) markMerged(node, commit);

  const unmergedState = (each: NodeWork): MergeState => {
    const { node, work, tip } = each;
    const isInView = snapshot.isWhole || (work.startTime ?? 0) > (snapshot.history.at(-1)?.time ?? Infinity);
    if (!isInView || logged.get(node)!.isSaidMerged) return UNKNOWN;
    const waiting =
      unmerged.withHash(work.commits.at(-1)?.hash) ??
      (unmerged.withHash(tip) && unmerged.laterChanges(work).findLast(({ branch }) => branch === node.note.branch));
    if (waiting) return { place: "branch", commit: waiting };
    // A squash that changed on the way, or whose original this clone lacks, can be neither shown nor ruled out.
    const later = merged.laterChanges(work);
    if (later.some((commit) => repeatsSubject(commit, work.commits)) || (!isReadable(each) && later.length > 0))
      return UNKNOWN;
    // It may still lie uncommitted in that branch's worktree.
    return tip !== undefined && work.commits.length === 0 ? UNKNOWN : { place: "dropped" };
  };
  for (const each of open) if (!states.has(each.node)) states.set(each.node, unmergedState(each));
  return (node) => states.get(node) ?? UNKNOWN;
}

/** Where the log lists no commits, those on the node's branch stand for its work: all, or those to its files. */
function withBranchCommits(work: WorkSession | undefined, onBranch: readonly Commit[]): WorkSession | undefined {
  if (work?.commits.length || onBranch.length === 0) return work;
  const own = onBranch.filter(({ changes }) => !work || changes.some(({ path }) => work.files.includes(path)));
  const commits = own.map(({ hash, subject }) => ({ hash: shortHash(hash), subject }));
  const files = own.flatMap(({ changes }) => changes.map(({ path }) => path));
  return work ? { ...work, commits } : { commits, files, deleted: [], startTime: own[0]!.time };
}
