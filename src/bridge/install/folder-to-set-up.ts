import { checkoutOf, inMainCheckout } from "../../repository/checkout";
import { vaultEntryIn } from "../../repository/locate-vault";
import { foldersUpFrom, pathWithin } from "../../repository/path-spelling";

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
