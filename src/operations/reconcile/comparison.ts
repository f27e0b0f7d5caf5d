import { covers, splitGlobs } from "../../domain/globs";
import { Multimap } from "../../domain/multimap";
import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { loggedWork, shortHash, type LoggedWork } from "../work/logged-work";
import type { Commit, GitSnapshot } from "./git-snapshot";
import { mergeStateFinder, type MergeState } from "./merge-state";
import { pathIndex } from "./path-index";

/** A plan beside its code, indexed once for all the checks. */
export interface Comparison {
  readonly plan: Plan;
  readonly snapshot: GitSnapshot;
  /** Work that is quiet for longer has stalled, and an older commit is no longer news. */
  readonly days: number;
  readonly present: ReadonlySet<string>;
  /** The paths that a glob covers, now or in any commit that was read. */
  readonly pathsOf: (glob: string) => readonly string[];
  /** The same for a `files` list, without what it excludes. */
  readonly pathsIn: (globs: readonly string[]) => string[];
  /** The commits behind HEAD that changed a path, newest first. */
  readonly commitsTo: (path: string) => readonly Commit[];
  readonly workOf: (node: PlanNode) => LoggedWork;
  readonly mergeStateOf: (node: PlanNode) => MergeState;
  /** The nodes whose logs record a commit as their work. */
  readonly recordersOf: (commit: Commit) => readonly PlanNode[];
  /** Tells the commits that were made after a note last changed. */
  readonly laterThan: (item: Item) => (commit: Commit) => boolean;
}

export async function compare(plan: Plan, snapshot: GitSnapshot, days: number): Promise<Comparison> {
  const present = new Set(snapshot.files);
  const paths = new Set(present);
  const byPath = new Multimap<string, Commit>();
  for (const commit of snapshot.history) for (const { path } of commit.changes) byPath.add(path, commit);
  for (const commit of [...snapshot.history, ...snapshot.ahead]) for (const { path } of commit.changes) paths.add(path);

  const work = new Map(plan.nodes.map((node) => [node, loggedWork(node)]));
  const byHash = new Multimap<string, PlanNode>();
  for (const [node, { hashes }] of work) for (const hash of hashes) byHash.add(shortHash(hash), node);
  const workOf = (node: PlanNode): LoggedWork => work.get(node)!;

  const pathsOf = pathIndex(paths);
  const pathsIn = (globs: readonly string[]): string[] => {
    const { included, excluded } = splitGlobs(globs);
    return included.flatMap(pathsOf).filter((path) => !excluded.some((glob) => covers(glob, path)));
  };

  return {
    plan,
    snapshot,
    days,
    present,
    pathsOf,
    pathsIn,
    commitsTo: (path) => byPath.get(path),
    workOf,
    mergeStateOf: await mergeStateFinder(snapshot, work),
    recordersOf: ({ hash }) => byHash.get(shortHash(hash)),
    laterThan(item) {
      let noteTime: number | undefined;
      return ({ time, changes }) => {
        const edited = (noteTime ??= snapshot.noteTime(item.path));
        // Within the same second, only the files can tell which came first.
        return (
          time >= edited || (time + 1_000 > edited && changes.some(({ path }) => snapshot.fileTime(path) > edited))
        );
      };
    },
  };
}
