import type { NewFile, Staged, Storage } from "./storage";

/** One file's part in a change. Without `from` it is created, without `to` removed; with two paths it moves. */
export interface Edit {
  readonly from?: NewFile;
  readonly to?: NewFile;
}

export function inverse({ from, to }: Edit): Edit {
  return { from: to, to: from };
}

export function pathsOf(edits: readonly { from?: { path: string }; to?: { path: string } }[]): string[] {
  return [...new Set(edits.flatMap(({ from, to }) => [from?.path, to?.path]))].filter((path) => path !== undefined);
}

/** The file that an edit has to write, if its text changes. */
export function writtenBy({ from, to }: Edit): NewFile | undefined {
  return to?.text === from?.text ? undefined : to;
}

/** Applies one edit, and calls `done` after each step. Returns false if the file no longer matches `edit.from`. */
export async function applyEdit(
  storage: Storage,
  edit: Edit,
  staged: Staged | undefined,
  done: (step: Edit) => void,
  remove: "trash" | "erase" = "trash",
): Promise<boolean> {
  let { from } = edit;
  const { to } = edit;
  if (from && from.path !== to?.path) {
    if ((await storage.read(from.path))?.text !== from.text) return false;
    if (!to) await storage[remove](from.path);
    else if (!(await storage.move(from.path, to.path))) return false;
    const moved = to && { path: to.path, text: from.text };
    done({ from, to: moved });
    from = moved;
  }
  if (!staged) return true;
  if (!(await staged.publish(from?.text))) return false;
  done({ from, to });
  return true;
}

/** Applies one edit outside `commit`, as in recovery or a rollback. */
export async function stageAndApply(storage: Storage, edit: Edit, remove?: "trash" | "erase"): Promise<boolean> {
  const written = writtenBy(edit);
  const [staged] = written ? await storage.stage([written]) : [];
  try {
    return await applyEdit(storage, edit, staged, () => undefined, remove);
  } finally {
    await staged?.discard();
  }
}
