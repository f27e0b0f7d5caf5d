import { join } from "node:path";
import { checkoutOf, foldersUpFrom, pathWithin } from "../workspace/checkout";
import { inMainCheckout, POINTER_FILE, vaultBeside } from "../workspace/locate-vault";
import { ignore, writeIfDifferent } from "./settings-files";

/** The folder that `init` sets up: one that it has set up before, else the repository's root, else this one. */
export function homeFor(start: string): string {
  const root = checkoutOf(start)?.root;
  for (const folder of foldersUpFrom(start)) {
    const vault = vaultBeside(inMainCheckout(folder));
    const isInCheckout = root !== undefined && pathWithin(root, folder) !== undefined;
    if (vault && (isInCheckout || pathWithin(vault, start) !== undefined)) return folder;
  }
  return root ?? start;
}

/** A vault outside the code is at a place of one person's choosing, so the pointer to it stays out of git. */
export function pointTo(vault: string, home: string): string[] {
  if (vaultBeside(home) === vault) return [];
  const inside = pathWithin(home, vault);
  writeIfDifferent(join(home, POINTER_FILE), Buffer.from(`${inside === undefined ? vault : inside || "."}\n`));
  const isIgnored = inside === undefined && checkoutOf(home) !== undefined && ignore(home, POINTER_FILE);
  return [`Pointed ${join(home, POINTER_FILE)} to ${vault}${isIgnored ? ", and added that file to .gitignore" : ""}`];
}
