import { execFile } from "node:child_process";
import { statfsSync } from "node:fs";
import { open } from "node:fs/promises";
import { promisify } from "node:util";

/** A way to flush many files of one folder at once. */
export interface BulkFlush {
  worksIn(folder: string): boolean;
  flush(folder: string, files: readonly string[]): Promise<void>;
}

/** ext4, XFS, Btrfs and overlayfs. A network share or a FUSE mount may ignore a flush of the whole file system. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x794c7630];
/** It also flushes what other programs have written, which may take longer than flushing our files one by one. */
const TIMEOUT_MS = 5_000;

/** One flush of the file system costs far less than thousands for single files. Node has no call for it, but `sync` has. */
export const flushFileSystem: BulkFlush = {
  worksIn: (folder) => process.platform === "linux" && LOCAL_FILE_SYSTEMS.includes(statfsSync(folder).type),
  async flush(folder, files) {
    try {
      await promisify(execFile)("/bin/sync", ["-f", folder], { timeout: TIMEOUT_MS });
    } catch {
      for (const path of files) {
        const file = await open(path, "r+");
        await file.datasync().finally(() => file.close());
      }
    }
  },
};
