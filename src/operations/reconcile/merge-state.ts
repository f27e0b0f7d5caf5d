import { Multimap } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import type { LoggedWork, WorkSession } from "../work/logged-work";
import type { Commit, GitSnapshot } from "./git-snapshot";

/** Where a node's finished work is. Work that left no trace in its log or on a branch is `unknown`. */
export type MergeState =
  { readonly place: "unknown" | "dropped" } | { readonly place: "here" | "trunk" | "branch"; readonly commit: Commit };

const UNKNOWN: MergeState = { place: "unknown" };

export function mergeStateFinder(
  survey: GitSnapshot,
  workOf: (node: PlanNode) => LoggedWork,
): (node: PlanNode) => MergeState {
  const merged = commitFinder([...survey.ahead, ...survey.history]);
  const unmerged = commitFinder(survey.unmerged);
  const ahead = new Set(survey.ahead);
  const known = new Map<PlanNode, MergeState>();

  const find = (node: PlanNode): MergeState => {
    const { branch } = node.note;
    const { lastSession, isSaidMerged } = workOf(node);
    const isOwnBranch = branch !== undefined && branch !== survey.branch && !survey.trunks.includes(branch);
    const tip = isOwnBranch ? survey.tips.get(branch) : undefined;
    const unmergedTip = tip === undefined ? undefined : unmerged.withHash(tip);
    const work = lastSession ?? (unmergedTip && workAt(unmergedTip));
    if (!work || (work.commits.length === 0 && !isOwnBranch)) return UNKNOWN;

    const last = work.commits.at(-1)?.hash ?? "";
    const landed = merged.withHash(last) ?? merged.carrying(work);
    if (landed) return { place: ahead.has(landed) ? "trunk" : "here", commit: landed };
    const waiting = unmerged.withHash(last) ?? (unmergedTip && unmerged.carrying(work));
    const isInView = survey.isWhole || (work.startTime ?? 0) > (survey.history.at(-1)?.time ?? Infinity);
    if (!isInView || isSaidMerged) return UNKNOWN;
    if (waiting) return { place: "branch", commit: waiting };
    // It may still lie uncommitted in that branch's worktree.
    return tip !== undefined && work.commits.length === 0 ? UNKNOWN : { place: "dropped" };
  };
  return (node) => {
    if (!known.has(node)) known.set(node, find(node));
    return known.get(node)!;
  };
}

/** For a node that only names its branch, the branch's last commit stands for the work. */
function workAt(tip: Commit): WorkSession {
  return { commits: [tip], files: tip.changes.map(({ path }) => path), deleted: [], startTime: tip.time };
}

function commitFinder(commits: readonly Commit[]): {
  withHash(hash: string): Commit | undefined;
  carrying(work: WorkSession): Commit | undefined;
} {
  const places = new Map(commits.map(({ hash }, at) => [hash.slice(0, 7), at]));
  let index: ReturnType<typeof indexOf> | undefined;
  const placeOf = (hash: string): number | undefined => places.get(hash.slice(0, 7));

  return {
    withHash: (hash) => commits[placeOf(hash) ?? -1],
    /** A squash or a rebase makes new commits, which repeat the last subject or change most of the same files. */
    carrying({ commits: own, files, startCommit = "", startTime = 0 }) {
      const { byLine, byPath, pathsIn } = (index ??= indexOf(commits));
      const start = placeOf(startCommit);
      const isLater = ({ hash, time }: Commit): boolean =>
        start === undefined ? time >= startTime : placeOf(hash)! < start;
      const later = (list: readonly Commit[]): readonly Commit[] => {
        const end = list.findIndex((commit) => !isLater(commit));
        return end < 0 ? list : list.slice(0, end);
      };
      const paths = [...new Set(files)];
      const shared = (commit: Commit): number => paths.filter((path) => pathsIn.get(commit)!.has(path)).length;
      const repeating = later(byLine.get(plainSubject(own.at(-1)?.subject ?? "")));
      // A commit with most of the files has one of the rarer half, so what every commit changes is never gone through.
      const rarer = paths
        .map((path) => byPath.get(path))
        .sort((a, b) => a.length - b.length)
        .slice(0, Math.ceil(paths.length / 2));
      return (
        repeating.findLast((commit) => paths.length === 0 || shared(commit) > 0) ??
        rarer.flatMap(later).findLast((commit) => shared(commit) > paths.length / 2)
      );
    },
  };
}

function indexOf(commits: readonly Commit[]) {
  const byLine = new Multimap<string, Commit>();
  const byPath = new Multimap<string, Commit>();
  for (const commit of commits) {
    for (const line of commit.message.split("\n")) if (line) byLine.add(plainSubject(line), commit);
    for (const { path } of commit.changes) byPath.add(path, commit);
  }
  const pathsIn = new Map(commits.map((commit) => [commit, new Set(commit.changes.map(({ path }) => path))]));
  return { byLine, byPath, pathsIn };
}

/** Without what a squash puts around it: an indent or a bullet, and the pull request's number. */
function plainSubject(line: string): string {
  return line.replace(/^[\s*-]+| \([#!]\d+\)$/g, "").trim();
}
