import { groupBy } from "../../domain/multimap";
import type { Attempt } from "../../operations/review/task-diff";
import type { SavedEdit } from "../../operations/work/work-record";
import type { CodeFolder, FileEdit } from "../changes/file-edit";
import { addDelta, type LineDelta } from "../changes/line-delta";
import { readCommits } from "../commits";
import { required } from "../git";
import type { TaskEdit } from "../task-work/net-changes";

/** What a task did to one file. */
export interface FileSteps {
  readonly path: string;
  /** One, unless somebody else changed the file between two of the task's edits. */
  readonly steps: readonly FileEdit[];
  /** Changes within the steps that are not to be shown, such as those that lay uncommitted before the task began. */
  readonly known: LineDelta;
  /** For each merge within the steps, the edit from this side's version to the other's. That is not shown either. */
  readonly merges?: readonly FileEdit[];
  readonly isDoubtful?: boolean;
  /** `known` has the changes of an earlier attempt. */
  readonly isSinceEarlier?: boolean;
}

export interface AttemptEdits {
  readonly edits: readonly TaskEdit[];
  readonly missingCommits: number;
}

export async function readAttempt({ root, isCode }: CodeFolder, { commits, edits }: Attempt): Promise<AttemptEdits> {
  const hashes = [...new Set(commits)].filter((hash) => /^[0-9a-f]{7,64}$/.test(hash));
  const found =
    hashes.length > 0 ? required(await readCommits(root, hashes, isCode, ["--ignore-missing", "--no-walk"]), root) : [];
  const inOrder = hashes.flatMap((hash) => found.find((commit) => commit.hash.startsWith(hash)) ?? []);
  const committed = inOrder.flatMap((commit) => commit.edits.map((edit) => ({ ...edit, authorship: "own" as const })));
  return { edits: [...committed, ...edits], missingCommits: hashes.length - inOrder.length };
}

/** By path. A file whose edits cancel out is left out. */
export function stepsByFile(edits: readonly TaskEdit[]): Map<string, FileSteps> {
  const files = [...groupBy(edits, ({ path }) => path)].map(([path, all]): FileSteps => {
    const own = all.filter(({ authorship }) => authorship);
    const known: LineDelta = new Map();
    for (const subtracted of all.filter(({ authorship }) => !authorship) as SavedEdit[]) {
      const at = own.findLastIndex(({ before, after }) => before === subtracted.after && after === subtracted.before);
      if (at >= 0) own.splice(at, 1);
      else addDelta(known, subtracted.lines, -1);
    }
    const merges = own.flatMap(({ before, mergedIn }) => (mergedIn ? { path, before, after: mergedIn } : []));
    const isDoubtful = own.some(({ authorship }) => authorship === "doubtful");
    return { path, steps: joined(own), known, merges, isDoubtful };
  });
  return new Map(files.filter(({ steps }) => steps.length > 0).map((file) => [file.path, file]));
}

/** Joins each edit to one that ends where it begins, or begins where it ends. */
function joined(edits: readonly FileEdit[]): FileEdit[] {
  const steps: FileEdit[] = [];
  for (const edit of edits) {
    let { before, after } = edit;
    const previous = steps.findLastIndex((step) => step.after === before);
    if (previous >= 0) before = steps.splice(previous, 1)[0]!.before;
    const next = after === undefined ? -1 : steps.findIndex((step) => step.before === after);
    if (next >= 0 && previous < 0) after = steps.splice(next, 1)[0]!.after;
    if (before !== after) steps.push({ path: edit.path, before, after });
  }
  return steps;
}

/**
 * What changed between two attempts. Where git has the earlier version of a file, and nobody else's change came
 * between, the two are compared. Otherwise the earlier attempt's lines, `deltas`, are left out of the later one's.
 */
export function stepsSince(
  earlier: ReadonlyMap<string, FileSteps>,
  now: ReadonlyMap<string, FileSteps>,
  deltas: ReadonlyMap<string, LineDelta>,
  isStored: (version: string | undefined) => boolean,
): FileSteps[] {
  return [...new Set([...earlier.keys(), ...now.keys()])].flatMap((path) => {
    const [old, file] = [
      earlier.get(path)?.steps,
      now.get(path) ?? { path, steps: [], known: new Map<string, number>() },
    ];
    if (!old) return file;
    const [from, { steps }] = [old.at(-1)!, file];
    const to = steps.length > 0 ? steps.at(-1)!.after : from.before;
    if (to === from.after) return [];
    const hasSameBase = old.length === 1 && steps.length <= 1 && (steps[0] ?? from).before === from.before;
    if (hasSameBase && isStored(from.after))
      return {
        ...file,
        steps: [{ path, before: from.after, after: to }],
        known: new Map(),
        merges: now.get(path)?.merges?.slice(earlier.get(path)?.merges?.length),
      };
    return { ...file, known: addDelta(new Map(file.known), deltas.get(path) ?? []), isSinceEarlier: true };
  });
}
