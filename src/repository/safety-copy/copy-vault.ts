import { join } from "node:path";
import type { Store } from "../../store/store";
import { checkoutOf } from "../checkout";
import { hasTrackedFiles } from "../git";
import { readProjectFiles } from "../sync/project-files";
import { copyFolderOf } from "./copy-folder";
import { recordOrigin } from "./origin";
import { SafetyCopy } from "./safety-copy";

/** Adds the vault's projects to its safety copy, but for those that something else backs up. It only reads the vault. */
export async function copyVault(store: Store, vault: string, code?: string): Promise<void> {
  const files = await store.read((index) => {
    const folders = index.plans.map(({ folder }) => folder).filter((folder) => !isBackedUp(vault, folder, code));
    return folders.length > 0 ? readProjectFiles(vault, index, folders) : undefined;
  });
  if (!files) return;
  await new SafetyCopy(copyFolderOf(vault)).save(files);
  await recordOrigin(vault, code);
}

/** A repository of the vault's own doesn't count, nor does syncing: what was not pushed vanishes with the vault. */
function isBackedUp(vault: string, folder: string, code: string | undefined): boolean {
  const root = checkoutOf(vault)?.root;
  return root !== undefined && (root !== vault || root === code) && hasTrackedFiles(join(vault, folder)) === true;
}
