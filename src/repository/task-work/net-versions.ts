import { groupBy } from "../../domain/multimap";
import type { GitCommit } from "../commits";

/** The version in which some commits, oldest first, leave each file, unless that is how they found it. */
export function netVersions(commits: readonly GitCommit[]): Map<string, string | undefined> {
  const byPath = groupBy(
    commits.flatMap(({ edits }) => edits),
    ({ path }) => path,
  );
  const changed = [...byPath].filter(([, edits]) => edits[0]!.before !== edits.at(-1)!.after);
  return new Map(changed.map(([path, edits]) => [path, edits.at(-1)!.after]));
}
