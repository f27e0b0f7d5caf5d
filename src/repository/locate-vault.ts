import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "../domain/refusal";
import { clip } from "../operations/text-format";
import { STATE_FOLDER } from "../store/storage";
import { bridgeCommand } from "./bridge-command";
import { checkoutOf, inMainCheckout, isInClone } from "./checkout";
import { arePaired, pair } from "./config/vault-pairs";
import { isUntracked } from "./git";
import { foldersUpFrom, isOnOtherShare, pathWithin, realPath, realPathFrom, resolveFrom } from "./path-spelling";
import { POINTER_FILE, pointerLineIn } from "./pointer-file";
import { hasCopy } from "./safety-copy/copy-folder";
import { safePath } from "./symlinks";
import { hasProjectFor, isEmptyOrMissing, isVault } from "./vault-folder";

/** The second is for code that has a `plan/` of its own. */
const USUAL_VAULTS = ["plan", "plan-vault"] as const;

export interface Location {
  /** Absolute. It may not exist yet. */
  readonly vault: string;
  /** Whether the user named it with `--vault`. */
  readonly isVaultNamed?: boolean;
  /** The caller's own checkout, or its working folder outside git. */
  readonly code: string;
  /** The same, or in a linked worktree the main checkout. */
  readonly mainCode: string;
}

/** A pointer file or a usual vault's name, and the real path that it leads to. */
export interface VaultEntry {
  readonly path: string;
  readonly vault: string;
  /** The pointer's line. */
  readonly line?: string;
}

export function workingFolder(fallback = process.cwd()): string {
  return realPath(process.env.CLAUDE_PROJECT_DIR || fallback);
}

export function locate(vaultOption: string | undefined, start = workingFolder()): Location {
  const checkout = checkoutOf(start);
  const home = checkout?.mainRoot ?? start;
  const isVaultNamed = vaultOption !== undefined;
  const found = isVaultNamed ? undefined : findVault(start);
  if (found) requireReachable(found);
  const vault = isVaultNamed ? namedVault(vaultOption, home) : (found?.vault ?? safePath(newVaultIn(home), home));
  // From inside a vault that is a repository of its own, the code is the repository around it.
  const around = found && checkout?.root === vault && found.beside !== vault ? checkoutOf(found.beside) : checkout;
  const fallback = found?.beside ?? start;
  return { vault, isVaultNamed, code: around?.root ?? fallback, mainCode: around?.mainRoot ?? fallback };
}

/** For the hook and the MCP server, which have to pass the refusal on: the agent would not see them exit. */
export function locateOrRefusal(vaultOption: string | undefined, start?: string): Location | Refusal {
  try {
    return locate(vaultOption, start);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The user may not know that the path they typed goes through a link that came with a clone. */
export function namedVault(typed: string, code: string): string {
  const vault = realPath(typed);
  return vault === resolve(typed) || arePaired(code, vault) ? vault : safePath(typed);
}

/** Where a folder says that its vault is, whether or not that may be followed. */
export function vaultEntryIn(folder: string): VaultEntry | undefined {
  const pointer = join(folder, POINTER_FILE);
  const line = pointerLineIn(folder);
  if (line) return { path: pointer, vault: realPathFrom(folder, line), line };
  const path = USUAL_VAULTS.map((name) => join(folder, name)).find(isVault);
  return path === undefined ? undefined : { path, vault: realPath(path) };
}

/** The vault that a folder points to or holds. One outside its clone is refused, unless the user chose it. */
export function vaultBeside(folder: string): string | undefined {
  const entry = vaultEntryIn(folder);
  if (!entry) return undefined;
  const { path, vault, line } = entry;
  if (isInClone(checkoutOf(folder)?.root ?? folder, vault) || arePaired(folder, vault)) return vault;
  // Where git can't tell, accept a vault with a project for this code: a clone can't have written that outside itself.
  if (!(isUntracked(path) ?? (!isOnOtherShare(folder, vault) && hasProjectFor(vault, folder)))) {
    throw new Refusal(
      "not-allowed",
      `${path} may have come with a clone, and it leads outside that clone's files, to ${clip(vault, 300)}. That vault was not opened.`,
      {
        fix: `Only the user can say that it is theirs, by running this in ${folder} with its path: ${bridgeCommand("init", "--vault", "DIR")}. Otherwise remove ${path}.`,
      },
    );
  }
  // The user's own pointer may name a link that a pull has brought since.
  if (line) safePath(resolveFrom(folder, line));
  // So that the next start need not ask git.
  pair(folder, vault);
  return vault;
}

export function newVaultIn(folder: string): string {
  const [usual, other] = USUAL_VAULTS;
  return join(folder, isEmptyOrMissing(join(folder, usual)) ? usual : other);
}

export function findVault(start: string): { vault: string; beside: string } | undefined {
  let enclosing: string | undefined;
  for (const folder of foldersUpFrom(inMainCheckout(start))) {
    const vault = vaultBeside(folder);
    if (vault) return { vault, beside: folder };
    if (existsSync(join(folder, STATE_FOLDER))) enclosing ??= folder;
  }
  return enclosing === undefined ? undefined : { vault: safePath(enclosing), beside: enclosing };
}

/** Otherwise the agent would be told to make a project, in a second vault. */
function requireReachable({ vault, beside }: { vault: string; beside: string }): void {
  if (pathWithin(beside, vault) !== undefined || existsSync(vault)) return;
  throw new Refusal("set-up", `${join(beside, POINTER_FILE)} leads to ${clip(vault, 300)}, which is not there.`, {
    fix: `If the vault has another path here, as in a container, run this in ${beside}: vault-architect init --vault DIR. ${hasCopy(vault) ? "To bring it back from its safety copy, run: vault-architect init --restore." : "To make a new one there, run: vault-architect init."}`,
  });
}
