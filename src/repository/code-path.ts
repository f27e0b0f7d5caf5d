import { inMainCheckout } from "./checkout";
import { foldersUpFrom, isOnOtherShare, pathWithin, realPath, resolveFrom } from "./path-spelling";

/** The path from the code's root to a file, in any spelling and any worktree. Undefined outside the code. */
export function codePathOf(root: string, file: string): string | undefined {
  const absolute = resolveFrom(root, file);
  const mainRoot = inMainCheckout(root);
  const isRoot = (folder: string): boolean => inMainCheckout(realPath(folder)) === mainRoot;
  const folder = isOnOtherShare(root, absolute) ? undefined : [...foldersUpFrom(absolute)].find(isRoot);
  if (folder === undefined) return undefined;
  const typed = pathWithin(folder, absolute)!;
  const real = pathWithin(realPath(folder), realPath(absolute));
  // Only its case is taken from the disk: a link within the code is known by its own name, as it is to git.
  return real?.toLowerCase() === typed.toLowerCase() ? real : typed;
}
