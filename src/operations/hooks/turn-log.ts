import { FILE_TIME_LAG_MS } from "../../domain/file-time";
import type { DiskFile, Session } from "../session";
import { RecordFile, type Timed } from "./record-file";

/** What happened in an agent's current turn. */
export type TurnRecord =
  | { readonly type: "checkpoint"; readonly scope: string }
  | { readonly type: "command-start"; readonly id?: string }
  | { readonly type: "command-end"; readonly id?: string; readonly durationMs?: number }
  /** A command changed this file, which an edit has changed again since. */
  | { readonly type: "changed-by-command"; readonly path: string }
  /** A violation was first seen, in a file that had last changed at `changeTime`. */
  | { readonly type: "seen"; readonly key: string; readonly changeTime: number };

/** How long after a command's end its hook may come. */
const HOOK_DELAY_MS = 1_000;

export const turnLogOf = (session: Session): RecordFile<TurnRecord> => RecordFile.forCaller(session, "turn");

/** Whether a file's change, by default its latest, was a command's. */
export function wasChangedByCommand(
  records: readonly Timed<TurnRecord>[],
  file: DiskFile,
  time = records.length > 0 ? file.changeTime() : 0,
): boolean {
  const starts = new Map<string | undefined, number>();
  return records.some((record) => {
    if (record.type === "changed-by-command")
      return record.path === file.path && record.time <= time + FILE_TIME_LAG_MS;
    if (record.type === "command-start") starts.set(record.id, record.time);
    if (record.type !== "command-end" || !starts.has(record.id)) return false;
    // The duration leaves out the wait for a person's permission, during which that person may edit.
    const began = Math.max(starts.get(record.id)!, record.time - (record.durationMs ?? Infinity) - HOOK_DELAY_MS);
    return time >= began - FILE_TIME_LAG_MS && time <= record.time + 1;
  });
}

/** An edit is about to replace the file's time, which is the only sign that a command changed it. */
export async function beforeEdit(session: Session, file: DiskFile): Promise<void> {
  const log = turnLogOf(session);
  if (wasChangedByCommand(await log.read(), file)) await log.append({ type: "changed-by-command", path: file.path });
}
