import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { mayBeProject } from "../../notes/read-note";
import { STATE_FOLDER } from "../../store/storage";
import { checkoutOf, foldersUpFrom, realPath } from "./checkout";

/** One line: the path of a vault that is not `plan/`, from the folder of this file. */
export const POINTER_FILE = ".vault-architect";
export const DEFAULT_VAULT = "plan";

export interface Location {
  /** Absolute. It may not exist yet. */
  readonly vault: string;
  /** The caller's own checkout, or its working folder outside git. */
  readonly code: string;
  /** The same, or in a linked worktree the main checkout. */
  readonly mainCode: string;
}

export function locate(
  vaultOption: string | undefined,
  from = process.env.CLAUDE_PROJECT_DIR || process.cwd(),
): Location {
  const start = realPath(from);
  const checkout = checkoutOf(start);
  // Agents in linked worktrees share the main checkout's plan.
  const inMain = checkout ? join(checkout.mainRoot, relative(checkout.root, start)) : start;
  const found = vaultOption === undefined ? findVault(inMain) : undefined;
  const vault = realPath(vaultOption ?? found?.vault ?? join(checkout?.mainRoot ?? start, DEFAULT_VAULT));
  // From inside a vault that is a repository of its own, the code is the repository around it.
  const around = found && checkout?.root === vault && found.beside !== vault ? checkoutOf(found.beside) : checkout;
  const fallback = found?.beside ?? start;
  return { vault, code: around?.root ?? fallback, mainCode: around?.mainRoot ?? fallback };
}

function findVault(start: string): { vault: string; beside: string } | undefined {
  let enclosing: string | undefined;
  for (const folder of foldersUpFrom(start)) {
    const pointer = join(folder, POINTER_FILE);
    const target = existsSync(pointer) && readPointer(pointer);
    if (target) return { vault: resolve(folder, target), beside: folder };
    if (isVault(join(folder, DEFAULT_VAULT))) return { vault: join(folder, DEFAULT_VAULT), beside: folder };
    if (existsSync(join(folder, STATE_FOLDER))) enclosing ??= folder;
  }
  return enclosing === undefined ? undefined : { vault: enclosing, beside: enclosing };
}

function readPointer(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    // A folder of that name.
    return undefined;
  }
}

/** Source trees have folders named `plan` too. A vault has our folder or Obsidian's, or a project just below it. */
function isVault(folder: string): boolean {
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
