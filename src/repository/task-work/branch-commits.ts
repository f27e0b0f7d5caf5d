import { gitLines } from "../git";
import { USUAL_TRUNKS } from "../head";

/** A name may come from a note, so one that git could read as a range or an option is left out. */
export function refsOf(branch: string): string[] {
  if (branch === "HEAD") return [branch];
  return /[\s~^:?*[\\]|\.\.|@\{/.test(branch) ? [] : [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
}

/** After the commit `since`, without what was merged in, or came from a trunk by a rebase or a pull. */
export function commitsOnlyOn(root: string, branch: string, since: string | undefined): Promise<string[]> {
  const trunks = USUAL_TRUNKS.includes(branch) ? [] : USUAL_TRUNKS.flatMap(refsOf);
  const range = [...refsOf(branch), ...[...trunks, since].flatMap((ref) => (ref ? `^${ref}` : []))];
  const args = ["rev-list", "--ignore-missing", "--first-parent", "--no-merges", "--stdin"];
  return gitLines(root, args, `${range.join("\n")}\n`);
}
