import { join } from "node:path";
import { configFolder } from "../config/config-folder";
import { pair } from "../config/vault-pairs";
import { checkoutOf, inMainCheckout, isInClone } from "../workspace/checkout";
import { vaultEntryIn } from "../workspace/locate-vault";
import { foldersUpFrom, pathWithin } from "../workspace/path-spelling";
import { linesOfOtherMachines, POINTER_FILE } from "../workspace/pointer-file";
import { ignoreStep, writeIfDifferent } from "./settings-files";

/** The folder that `init` sets up: one that it has set up before, else the repository's root, else this one. */
export function homeFor(start: string): string {
  const root = checkoutOf(start)?.root;
  for (const folder of foldersUpFrom(start)) {
    const vault = vaultEntryIn(inMainCheckout(folder))?.vault;
    const isInCheckout = root !== undefined && pathWithin(root, folder) !== undefined;
    if (vault && (isInCheckout || pathWithin(vault, start) !== undefined)) return folder;
  }
  return root ?? start;
}

/** A vault outside the code is at a place of one person's choosing, so the pointer to it stays out of git. */
export function pointerStep(vault: string, home: string): () => string[] {
  const [file, checkout, inside] = [join(home, POINTER_FILE), checkoutOf(home), pathWithin(home, vault)];
  // A new vault in the usual place is found once it has been made.
  const isPointed = (): boolean => vaultEntryIn(home)?.vault === vault;
  const ignore = !isPointed() && inside === undefined && checkout ? ignoreStep(home, POINTER_FILE, home) : () => false;

  return () => {
    const isAllowed = isInClone(checkout?.root ?? home, vault) || pair(home, vault);
    const warning = isAllowed ? [] : [`Could not record in ${configFolder()} that this code may use that vault`];
    if (isPointed()) return warning;
    const kept = inside === undefined ? linesOfOtherMachines(home, vault) : [];
    const line = inside === undefined ? vault : inside || ".";
    writeIfDifferent(file, Buffer.from(`${[...new Set([...kept, line])].join("\n")}\n`));
    return [`Pointed ${file} to ${vault}${ignore() ? ", and added that file to .gitignore" : ""}`, ...warning];
  };
}
