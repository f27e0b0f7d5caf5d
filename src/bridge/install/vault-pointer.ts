import { join } from "node:path";
import { configFolder } from "../../repository/config/config-folder";
import { pair } from "../../repository/config/vault-pairs";
import { checkoutOf, isInClone } from "../../repository/checkout";
import { vaultEntryIn } from "../../repository/locate-vault";
import { pathWithin } from "../../repository/path-spelling";
import { linesOfOtherMachines, POINTER_FILE } from "../../repository/pointer-file";
import { ignoreStep, writeIfDifferent } from "./settings-files";

/** Returns the step that writes the pointer file. A path outside the code is personal, so git ignores its pointer. */
export function pointerStep(vault: string, code: string): () => string[] {
  const [file, checkout, inside] = [join(code, POINTER_FILE), checkoutOf(code), pathWithin(code, vault)];
  // A function, since a vault in the usual place needs no pointer, but may not have been made yet.
  const isPointed = (): boolean => vaultEntryIn(code)?.vault === vault;
  const ignore = !isPointed() && inside === undefined && checkout ? ignoreStep(code, POINTER_FILE, code) : () => false;

  return () => {
    const isAllowed = isInClone(checkout?.root ?? code, vault) || pair(code, vault);
    const warning = isAllowed ? [] : [`Could not record in ${configFolder()} that this code may use that vault`];
    if (isPointed()) return warning;
    const lines = inside === undefined ? new Set([...linesOfOtherMachines(code, vault), vault]) : [inside || "."];
    writeIfDifferent(file, Buffer.from(`${[...lines].join("\n")}\n`));
    return [`Pointed ${file} to ${vault}${ignore() ? ", and added that file to .gitignore" : ""}`, ...warning];
  };
}
