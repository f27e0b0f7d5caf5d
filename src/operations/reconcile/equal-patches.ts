import type { Commit, FileChange, GitSnapshot } from "./git-snapshot";

/** Comparing lines reads files, so only the earliest commits that change the right files are tried. */
const MAX_CANDIDATES = 30;

export interface PatchQuery {
  /** Some work's commits, oldest first. */
  readonly commits: readonly Commit[];
  /** Longer runs of commits that include them, and may have been squashed as one. */
  readonly branches: readonly (readonly Commit[])[];
  /** The commits that may carry the work, oldest first. */
  readonly candidates: readonly Commit[];
}

type Lines = ReadonlyMap<string, number>;

/** For each query that has one, the commit with which all of its changes arrived: as one squash, or one by one. */
export async function findEqualPatches<Q extends PatchQuery>(
  snapshot: GitSnapshot,
  queries: readonly Q[],
): Promise<Map<Q, Commit>> {
  const attempts = queries.map(({ commits, branches, candidates }) =>
    [[commits], commits.map((commit) => [commit]), ...branches.map((all) => [all])].map((runs) =>
      runs.map(netPatch).map((patch) => ({ patch, matches: matchesFor(patch, candidates) })),
    ),
  );
  const pairs = attempts.flat(2).flatMap(({ matches }) => matches.flatMap((match) => match.pairs));
  const changes = [...new Set(pairs.filter((pair) => !haveSameResult(pair)).flat())];
  const lines = new Map((await snapshot.changedLines(changes)).map((each, at) => [changes[at], each]));
  const isEqual = (pair: Pair): boolean => haveSameResult(pair) || includes(lines.get(pair[1])!, lines.get(pair[0])!);

  const found = new Map<Q, Commit>();
  queries.forEach((query, at) => {
    const carriers = attempts[at]!.map((attempt) =>
      attempt.map(({ matches }) => matches.find(({ pairs }) => pairs.every(isEqual))?.commit),
    );
    const commit = carriers.find((each) => each.every(Boolean))?.at(-1);
    if (commit) found.set(query, commit);
  });
  return found;
}

/** A change of the work, and a candidate's change to the same file. */
type Pair = readonly [FileChange, FileChange];

const haveSameResult = ([own, other]: Pair): boolean => own.after === other.after;

function netPatch(commits: readonly Commit[]): FileChange[] {
  const net = new Map<string, FileChange>();
  for (const change of commits.flatMap(({ changes }) => changes))
    net.set(change.path, { ...change, before: (net.get(change.path) ?? change).before });
  return [...net.values()].filter(({ before, after }) => before !== after);
}

/** The candidates that change every file of a patch. */
function matchesFor(patch: readonly FileChange[], candidates: readonly Commit[]): { commit: Commit; pairs: Pair[] }[] {
  const matches: { commit: Commit; pairs: Pair[] }[] = [];
  for (const commit of patch.length > 0 ? candidates : []) {
    if (commit.changes.length < patch.length) continue;
    const byPath = new Map(commit.changes.map((change) => [change.path, change]));
    if (!patch.every(({ path }) => byPath.has(path))) continue;
    matches.push({ commit, pairs: patch.map((change) => [change, byPath.get(change.path)!]) });
    if (matches.length === MAX_CANDIDATES) break;
  }
  return matches;
}

/** Whether `outer` adds every line that `inner` adds, and removes every line that it removes. */
function includes(outer: Lines, inner: Lines): boolean {
  return inner.size > 0 && [...inner].every(([line, count]) => (outer.get(line) ?? 0) / count >= 1);
}
