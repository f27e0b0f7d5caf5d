import { checkoutOf, inMainCheckout } from "../workspace/checkout";
import { vaultEntryIn } from "../workspace/locate-vault";
import { foldersUpFrom, pathWithin } from "../workspace/path-spelling";

/** The folder that `init` sets up: one that it has set up before, else the repository's root, else this one. */
export function folderToSetUp(start: string): string {
  const root = checkoutOf(start)?.root;
  for (const folder of foldersUpFrom(start)) {
    const vault = vaultEntryIn(inMainCheckout(folder))?.vault;
    const isInCheckout = root !== undefined && pathWithin(root, folder) !== undefined;
    if (vault && (isInCheckout || pathWithin(vault, start) !== undefined)) return folder;
  }
  return root ?? start;
}
