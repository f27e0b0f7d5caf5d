import { isInside } from "../../domain/paths";
import type { Session } from "../../operations/session";
import { count } from "../../operations/text-format";
import { indexOf } from "../../store/merge/index-overlay";
import { mergePlans } from "../../store/merge/merge-plans";
import { mergeReportLines } from "../../store/merge/merge-report";
import { writeChanges } from "../sync/apply-incoming";
import { isSharedPath } from "../sync/project-files";

export interface Restored {
  /** How many files were missing or empty. */
  readonly files: number;
  readonly remarks: readonly string[];
}

/**
 * Brings back the files of `saved` that the vault lacks, and leaves those that it has as they are. It is a merge, so
 * what comes back follows renames since then, and joins a project that was made in the lost one's place.
 */
export function restoreFiles({ store, caller }: Session, saved: ReadonlyMap<string, string>): Promise<Restored> {
  const remote = new Map([...saved].filter(([path]) => isSharedPath(path)));
  const savedPlans = indexOf(remote).plans;
  const savedIds = new Map(savedPlans.flatMap((plan) => [...plan.items()].map(({ path, note }) => [path, note.id])));
  return store.change(async (transaction) => {
    const { index } = transaction;
    const isInSavedProject = (path: string): boolean => savedPlans.some(({ folder }) => isInside(path, folder));
    const paths = [...new Set([...remote.keys(), ...[...index.paths()].filter(isInSavedProject)])];
    const unreadable = await transaction.load(paths);
    const isKept = (path: string): boolean => unreadable.has(path) || index.fileAt(path)?.unreadable !== undefined;
    const local = new Map(
      paths.flatMap((path) => (transaction.textOf(path)?.trim() ? [[path, transaction.textOf(path)!]] : [])),
    );
    const isPresent = (path: string): boolean => {
      const plan = index.planIn(savedPlans.findLast(({ folder }) => isInside(path, folder))?.folder ?? "");
      const [id, item] = [savedIds.get(path), plan?.at(path)];
      if (id !== undefined && plan?.names.withId(id).some((each) => local.has(each.path))) return true;
      return isKept(path) || (local.has(path) && !(id !== undefined && item?.note.hasStoredId));
    };
    const base = new Map([...remote].filter(([path]) => isPresent(path)));
    const merged = mergePlans({ base, local, remote }, index);

    writeChanges(transaction, new Map([...merged.changes].filter(([path]) => !isKept(path))));
    const files = remote.size - base.size;
    const summary = `restored ${count(files, "file")} from the safety copy`;
    const metadata = {
      who: caller.name,
      role: caller.role,
      project: savedPlans[0]?.project.id ?? "",
      summary,
      notes: [],
      isRestore: true,
    };
    return { result: { files, remarks: mergeReportLines(merged, "person") }, metadata };
  });
}
