import { groupBy } from "../../domain/multimap";
import type { FileEdit } from "../changes/file-edit";
import type { GitCommit } from "../commits";

/** What some commits, oldest first, do to each file together, unless they leave it as they found it. */
export function netEdits(commits: readonly GitCommit[]): Map<string, FileEdit> {
  const byPath = groupBy(
    commits.flatMap(({ edits }) => edits),
    ({ path }) => path,
  );
  const edits = [...byPath].map(([path, all]) => ({ path, before: all[0]!.before, after: all.at(-1)!.after }));
  return new Map(edits.filter(({ before, after }) => before !== after).map((edit) => [edit.path, edit]));
}
