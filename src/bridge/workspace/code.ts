import { lstatSync } from "node:fs";
import { join } from "node:path";
import { cleanCodePath } from "../../domain/globs";
import type { Code } from "../../operations/session";
import { checkoutOf, headInFiles } from "./checkout";
import { codePathOf } from "./code-path";
import { changedSince, git, gitList } from "./git";
import { pathWithin } from "./path-spelling";

const SHORT_COMMIT = 10;

/** `vaultPath` is where the vault lies in the code, if it does. Its notes are no part of the work, even if tracked. */
export function codeAt(root: string, vault: string, vaultPath = pathWithin(root, vault)): Code {
  const onlyCode = [".", ...(vaultPath ? [`:(exclude,literal)${vaultPath}`] : [])];
  const folder = { root, onlyCode };

  const head: Code["head"] = async () => {
    const checkout = checkoutOf(root);
    if (!checkout) return undefined;
    const known = headInFiles(checkout);
    if (known) return { ...known, commit: known.commit.slice(0, SHORT_COMMIT) };
    const [commit, branch] = (await git(root, ["rev-parse", "HEAD", "--abbrev-ref", "HEAD"]))?.split("\n") ?? [];
    if (commit) return { commit: commit.slice(0, SHORT_COMMIT), branch: branch === "HEAD" ? undefined : branch };
    return { branch: (await git(root, ["branch", "--show-current"]))?.trim() || undefined };
  };

  return {
    root,
    pathOf: (file) => codePathOf(root, file) ?? cleanCodePath(file),
    sourcePathOf(file) {
      const path = codePathOf(root, file);
      return vaultPath && path?.startsWith(`${vaultPath}/`) ? undefined : path;
    },
    head,
    async workSince(commit, time = 0) {
      const format = ["-z", "--reverse", "--first-parent", "--abbrev=7", "--format=%h %s"];
      const checkout = checkoutOf(root);
      const isAtStart = checkout && headInFiles(checkout)?.commit.startsWith(commit);
      const [log, changed, untracked] = await Promise.all([
        isAtStart ? "" : git(root, ["log", ...format, `${commit}..HEAD`, "--", ...onlyCode]),
        changedSince(root, commit, onlyCode),
        gitList(root, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...onlyCode]),
      ]);
      if (log === undefined) return undefined;
      const paths = [...changed, ...untracked.filter((path) => !path.endsWith("/"))];
      const times = new Map(paths.map((path) => [path, changeTime(join(root, path))]));
      // What was already uncommitted at the start is not this work. A start in the future is from another time zone.
      const since = time > Date.now() ? 0 : time;
      return {
        commits: log.split("\0").filter(Boolean),
        files: paths.filter((path) => (times.get(path) ?? -1) >= since),
        deleted: paths.filter((path) => times.get(path) === undefined),
      };
    },
    changesIn: async (scope) => checkoutOf(root) && (await import("./changes/scopes")).changesIn(folder, scope),
    fingerprint: async () => checkoutOf(root) && (await import("./changes/fingerprint")).fingerprintOf(folder),
    async survey() {
      const [{ readGitSnapshot: surveyOf }, at] = await Promise.all([import("./git-snapshot"), head()]);
      return at && surveyOf({ root, vault, vaultPath, onlyCode }, at);
    },
  };
}

function changeTime(path: string): number | undefined {
  try {
    return lstatSync(path).ctimeMs;
  } catch {
    return undefined;
  }
}
