import * as z from "zod";
import { readFile } from "../../disk/read-file";
import { stateFolders, writeStateFile } from "../../disk/state-folder";
import { resolveInside } from "../../disk/vault-path";
import { digest } from "../../domain/ids";

const objectId = z.string().regex(/^[0-9a-f]{40}$/);

/** What the vault holds of the remote. Whatever differs from this was changed here. */
const baseSchema = z.object({
  commit: objectId.optional(),
  /** The commit counts only for these. */
  folders: z.array(z.string()),
  /** Files that could not be merged, each with the last version that was. Null if there was none. */
  behind: z.array(z.tuple([z.string(), objectId.nullable()])),
});
export type Base = z.infer<typeof baseSchema>;

// `merging` and `pushing` are written before the step that they name. After a kill, the journal or the remote tells
// whether it took place.
const stateSchema = z.object({
  base: baseSchema,
  /** The journal's entry that moves the base on, and what it was before in the files that the entry changes. */
  merging: z.object({ change: z.string(), base: baseSchema, before: baseSchema.shape.behind }).optional(),
  /** Commits on top of the base whose push may have succeeded unseen. */
  pushing: z.array(objectId),
  time: z.iso.datetime().optional(),
  failure: z.object({ time: z.iso.datetime(), reason: z.string(), wasSlow: z.boolean() }).optional(),
});
export type SyncState = z.infer<typeof stateSchema>;

const fileFor = (remote: string): string => `${digest(remote)}.json`;

/** It is kept in the vault, since it is true only of these files. Without it, the remote's history tells the base. */
export function readSyncState(vault: string, remote: string): SyncState {
  try {
    const path = resolveInside(vault, `${stateFolders(vault).current}/sync/${fileFor(remote)}`);
    return stateSchema.parse(JSON.parse(readFile(path, Infinity)?.text ?? ""));
  } catch {
    return { base: { folders: [], behind: [] }, pushing: [] };
  }
}

/** The caller holds the sync lock. */
export function writeSyncState(vault: string, remote: string, state: SyncState): void {
  writeStateFile(vault, "sync", fileFor(remote), JSON.stringify(state));
}
