import { groupBy } from "../domain/multimap";
import { folderOf } from "../domain/paths";
import type { Edit } from "./edit";

/** With fewer, a rename for each file costs too little to matter. */
const MIN_FILES = 500;

/** The folders in which a change only creates files, and many of them, as an import does. */
export function filledFolders(edits: readonly Edit[]): [folder: string, edits: Edit[]][] {
  if (edits.length < MIN_FILES) return [];
  return [...groupBy(edits, ({ from, to }) => folderOf((to ?? from)!.path))].filter(
    ([, inFolder]) => inFolder.length >= MIN_FILES && inFolder.every(({ from }) => !from),
  );
}
