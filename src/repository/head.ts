import type { Head } from "../operations/session";
import { checkoutOf, headInFiles } from "./checkout";
import { git } from "./git";

const SHORT_COMMIT = 10;

export const USUAL_TRUNKS = ["main", "master", "trunk", "develop"];

/** Undefined outside git. */
export async function readHead(root: string): Promise<Head | undefined> {
  const checkout = checkoutOf(root);
  if (!checkout) return undefined;
  const known = headInFiles(checkout);
  if (known) return { ...known, commit: known.commit.slice(0, SHORT_COMMIT) };
  const [commit, branch] = (await git(root, ["rev-parse", "HEAD", "--abbrev-ref", "HEAD"]))?.split("\n") ?? [];
  if (commit) return { commit: commit.slice(0, SHORT_COMMIT), branch: branch === "HEAD" ? undefined : branch };
  return { branch: (await git(root, ["branch", "--show-current"]))?.trim() || undefined };
}
