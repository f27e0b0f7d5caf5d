import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { mayBeProject } from "../../notes/read-note";
import { STATE_FOLDER } from "../../store/storage";
import { checkoutOf, foldersUpFrom, realPath } from "./checkout";

/** One line: the path of a vault that is not `plan/`, from the folder of this file. */
export const POINTER_FILE = ".vault-architect";
/** The second is for code that has a `plan/` of its own. */
const USUAL_VAULTS = ["plan", "plan-vault"] as const;

export interface Location {
  /** Absolute. It may not exist yet. */
  readonly vault: string;
  /** The caller's own checkout, or its working folder outside git. */
  readonly code: string;
  /** The same, or in a linked worktree the main checkout. */
  readonly mainCode: string;
}

export function workingFolder(): string {
  return realPath(process.env.CLAUDE_PROJECT_DIR || process.cwd());
}

export function locate(vaultOption: string | undefined): Location {
  const start = workingFolder();
  const checkout = checkoutOf(start);
  const found = vaultOption === undefined ? findVault(inMainCheckout(start)) : undefined;
  const vault = realPath(vaultOption ?? found?.vault ?? newVaultIn(checkout?.mainRoot ?? start));
  // From inside a vault that is a repository of its own, the code is the repository around it.
  const around = found && checkout?.root === vault && found.beside !== vault ? checkoutOf(found.beside) : checkout;
  const fallback = found?.beside ?? start;
  return { vault, code: around?.root ?? fallback, mainCode: around?.mainRoot ?? fallback };
}

/** Agents in linked worktrees share the main checkout's plan. */
export function inMainCheckout(folder: string): string {
  const checkout = checkoutOf(folder);
  return checkout ? join(checkout.mainRoot, relative(checkout.root, folder)) : folder;
}

/** The vault that a folder points to or holds. */
export function vaultBeside(folder: string): string | undefined {
  const target = readPointer(join(folder, POINTER_FILE));
  return target ? realPath(resolve(folder, target)) : USUAL_VAULTS.map((name) => join(folder, name)).find(isVault);
}

export function newVaultIn(folder: string): string {
  const [usual, other] = USUAL_VAULTS;
  return join(folder, isVacant(join(folder, usual)) ? usual : other);
}

export function isVacant(folder: string): boolean {
  try {
    return readdirSync(folder).every((name) => name.startsWith("."));
  } catch {
    return !existsSync(folder);
  }
}

function findVault(start: string): { vault: string; beside: string } | undefined {
  let enclosing: string | undefined;
  for (const folder of foldersUpFrom(start)) {
    const vault = vaultBeside(folder);
    if (vault) return { vault, beside: folder };
    if (existsSync(join(folder, STATE_FOLDER))) enclosing ??= folder;
  }
  return enclosing === undefined ? undefined : { vault: enclosing, beside: enclosing };
}

function readPointer(path: string): string | undefined {
  try {
    return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
  } catch {
    // A folder of that name.
    return undefined;
  }
}

/** Source trees have folders named `plan` too. A vault has our folder or Obsidian's, or a project just below it. */
function isVault(folder: string): boolean {
  if (!existsSync(folder)) return false;
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    if (entries.some(({ name }) => name === STATE_FOLDER || name === ".obsidian")) return true;
    const folders = [folder, ...entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, name))];
    return folders.some((each) =>
      readdirSync(each).some((name) => name.endsWith(".md") && mayBeProject(readFileSync(join(each, name), "utf8"))),
    );
  } catch {
    return false;
  }
}
