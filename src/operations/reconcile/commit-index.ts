import { Multimap } from "../../domain/multimap";
import type { PlanNode } from "../../domain/plan/node";
import { shortHash, type WorkSession } from "../work/logged-work";
import type { Commit } from "./git-snapshot";
import { referencesIn, referencesTo } from "./merge-messages";

export interface CommitIndex {
  withHash(hash: string | undefined): Commit | undefined;
  /** The commits to a file that came after some work began, oldest first. */
  laterChangesTo(path: string, work: WorkSession): Commit[];
  /** The same for any of the work's files. */
  laterChanges(work: WorkSession): Commit[];
  /** The commits that name a node or its pull request, oldest first. */
  naming(node: PlanNode): Commit[];
}

/** `commits` come newest first. */
export function commitIndex(commits: readonly Commit[]): CommitIndex {
  const byHash = new Map(commits.map((commit) => [shortHash(commit.hash), commit]));
  const places = new Map(commits.map((commit, at) => [commit, at]));
  const byPath = new Multimap<string, Commit>();
  for (const commit of commits) for (const { path } of commit.changes) byPath.add(path, commit);
  let byReference: Multimap<string, Commit> | undefined;
  const withHash = (hash = ""): Commit | undefined => byHash.get(shortHash(hash));

  const laterChangesTo: CommitIndex["laterChangesTo"] = (path, { startCommit, startTime = 0 }) => {
    const start = withHash(startCommit);
    const all = byPath.get(path);
    const end = all.findIndex((commit) =>
      start ? places.get(commit)! >= places.get(start)! : commit.time < startTime,
    );
    return all.slice(0, end < 0 ? undefined : end).reverse();
  };
  return {
    withHash,
    laterChangesTo,
    naming(node) {
      const index = (byReference ??= indexReferences(commits));
      return referencesTo(node).flatMap((reference) => index.get(reference).toReversed());
    },
    laterChanges: (work) =>
      [...new Set([...work.files, ...work.deleted].flatMap((path) => laterChangesTo(path, work)))].sort(
        (a, b) => places.get(b)! - places.get(a)!,
      ),
  };
}

function indexReferences(commits: readonly Commit[]): Multimap<string, Commit> {
  const index = new Multimap<string, Commit>();
  for (const commit of commits) for (const reference of referencesIn(commit)) index.add(reference, commit);
  return index;
}
