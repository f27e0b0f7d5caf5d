import { closeSync, lstatSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { randomText } from "../domain/ids";
import type { NewFile, Staged } from "../store/storage";
import type { BulkFlush } from "./bulk-flush";
import { inheritOwnerAt, makeFolder, nearestFolder } from "./ownership";
import { inBackground, nextTurn, stagingFolder, writeNew } from "./staging";
import { resolveInside } from "./vault-path";

/** The heartbeat gets a turn after this many files. */
const FILES_PER_TURN = 256;

/** Builds a new folder in the staging folder, so that one rename publishes all of its files. See `Storage.stageFolder`. */
export function folderStager(
  vault: string,
  bulkFlush: BulkFlush,
): (folder: string, files: readonly NewFile[]) => Promise<Staged | undefined> {
  /** Turns false once a rename has failed, as into another mount. The change is then made again, file by file. */
  let canMove = true;
  return async (folder, files) => {
    const [target, staging] = [resolveInside(vault, folder), stagingFolder(vault)];
    if (!canMove || lstatSync(target, { throwIfNoEntry: false }) || !bulkFlush.worksIn(staging)) return undefined;
    const temporary = `${staging}/${randomText(12)}`;
    const paths = files.map(({ path }) => `${temporary}/${basename(path)}`);
    const remove = (): void => rmSync(temporary, { force: true, recursive: true });
    try {
      mkdirSync(temporary);
      const owner = nearestFolder(target);
      for (const [at, { text }] of files.entries()) {
        closeSync(writeNew(paths[at]!, text, owner));
        if (at % FILES_PER_TURN === 0) await nextTurn();
      }
    } catch (error) {
      remove();
      throw error;
    }
    const flushed = inBackground(bulkFlush.flush(temporary, paths));
    return {
      async publish() {
        await flushed;
        makeFolder(dirname(resolveInside(vault, folder)));
        try {
          renameSync(temporary, target);
        } catch {
          return (canMove = false);
        }
        inheritOwnerAt(target);
        return true;
      },
      discard: () => flushed.catch(() => undefined).then(remove),
    };
  };
}
