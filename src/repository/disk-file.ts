import { readFileSync, statSync } from "node:fs";
import type { DiskFile } from "../operations/session";
import { MAX_TEXT_BYTES } from "./changes/file-contents";
import { inMainCheckout } from "./checkout";
import { foldersUpFrom, pathWithin } from "./path-spelling";
import { statsOf } from "./symlinks";

export function diskFile(path: string, vault: string): DiskFile {
  return {
    path,
    pathInVault: () => pathWithin(vault, path) ?? pathWithin(vault, inMainCheckout(path)),
    exists: () => statsOf(path) !== undefined,
    text() {
      try {
        const stats = statSync(path);
        return stats.isFile() && stats.size <= MAX_TEXT_BYTES ? readFileSync(path, "utf8") : undefined;
      } catch {
        return undefined;
      }
    },
    changeTime: () => [...foldersUpFrom(path)].map(statsOf).find(Boolean)?.ctimeMs ?? 0,
  };
}
