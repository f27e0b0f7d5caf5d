const MOST_OUTPUT_BYTES = 500_000_000;

/** These keep a read from writing the index or starting a daemon, and a user's settings from changing the output. */
const SETTINGS = [
  "diff.autoRefreshIndex=false",
  "core.fsmonitor=false",
  "core.quotePath=false",
  "color.ui=false",
  "log.showSignature=false",
  "log.follow=false",
  "log.showRoot=true",
  "i18n.logOutputEncoding=UTF-8",
];

/** The output of a git command, or undefined if it fails or there is no git. */
export async function git(folder: string, args: readonly string[], input?: string): Promise<string | undefined> {
  const { execFile } = await import("node:child_process");
  const command = ["--no-optional-locks", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
  // In a git hook these are set, and would point every command at the hook's repository, whatever the folder.
  const env = {
    ...process.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_NO_LAZY_FETCH: "1",
  };
  return new Promise((resolve) => {
    const options = { cwd: folder, env, maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true };
    const child = execFile("git", command, options, (error, output) => resolve(error ? undefined : output));
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** The entries of a command that was given `-z`. */
export async function gitList(folder: string, args: readonly string[], input?: string): Promise<string[]> {
  return (await git(folder, args, input))?.split("\0").filter(Boolean) ?? [];
}

/** The tracked files that differ from a commit. Counting lines is what makes git compare contents, not just times. */
export async function changedSince(folder: string, commit: string, pathspec: readonly string[]): Promise<string[]> {
  const lines = await gitList(folder, [
    "diff",
    "-z",
    "--numstat",
    "--no-renames",
    "--relative",
    commit,
    "--",
    ...pathspec,
  ]);
  return lines.map((line) => line.replace(/^\S+\t\S+\t/, ""));
}
