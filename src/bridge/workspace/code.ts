import { isAbsolute, relative } from "node:path";
import type { Code } from "../../operations/session";
import { checkoutOf } from "./checkout";
import { git } from "./git";

const SHORT_COMMIT = 10;

export function codeAt(root: string, vault: string): Code {
  const vaultPath = relative(root, vault);
  // The plan's own notes are no part of the work, even when they are tracked with it.
  const isInside = vaultPath !== "" && !vaultPath.startsWith("..") && !isAbsolute(vaultPath);
  const onlyCode = ["--", ".", ...(isInside ? [`:(exclude,literal)${vaultPath}`] : [])];
  const entries = (output: string | undefined): string[] => output?.split("\0").filter(Boolean) ?? [];

  return {
    root,
    async head() {
      if (!checkoutOf(root)) return undefined;
      const [commit, branch] = (await git(root, "rev-parse", "HEAD", "--abbrev-ref", "HEAD"))?.split("\n") ?? [];
      if (commit) return { commit: commit.slice(0, SHORT_COMMIT), branch: branch === "HEAD" ? undefined : branch };
      return { branch: (await git(root, "branch", "--show-current"))?.trim() || undefined };
    },
    async workSince(commit) {
      const [log, changed, untracked] = await Promise.all([
        git(root, "log", "-z", "--reverse", "--first-parent", "--format=%h %s", `${commit}..HEAD`, ...onlyCode),
        // `git diff` would refresh the index, which is a write.
        git(
          root,
          "-c",
          "diff.autoRefreshIndex=false",
          "diff",
          "-z",
          "--numstat",
          "--no-renames",
          "--relative",
          commit,
          ...onlyCode,
        ),
        git(root, "ls-files", "-z", "--others", "--exclude-standard", ...onlyCode),
      ]);
      if (log === undefined) return undefined;
      const files = entries(changed).map((line) => line.replace(/^\S+\t\S+\t/, ""));
      return { commits: entries(log), files: [...files, ...entries(untracked).filter((path) => !path.endsWith("/"))] };
    },
  };
}
