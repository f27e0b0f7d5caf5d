const MOST_OUTPUT_BYTES = 256_000_000;

/** The output of a git command that only reads, or undefined if it fails or there is no git. */
export async function git(folder: string, ...args: string[]): Promise<string | undefined> {
  const { execFile } = await import("node:child_process");
  // Without the first option, even `git status` may write the index.
  const command = ["--no-optional-locks", "-c", "core.quotePath=false", ...args];
  return new Promise((resolve) => {
    execFile("git", command, { cwd: folder, maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true }, (error, output) =>
      resolve(error ? undefined : output),
    );
  });
}
