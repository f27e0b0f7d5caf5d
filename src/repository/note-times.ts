import { statSync } from "node:fs";
import { join } from "node:path";
import { checkoutOf } from "./checkout";
import { readCommits } from "./commits";
import { changedSince } from "./git";

export function modifiedTime(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return 0;
  }
}

/** When each note last changed. A clone's files are all new, so a committed note goes by its commit. */
export async function noteTimes(vault: string): Promise<(path: string) => number> {
  const times = new Map<string, number>();
  if (checkoutOf(vault)) {
    const [commits = [], edited] = await Promise.all([
      readCommits(vault, ["HEAD", "--", "."], () => true),
      changedSince(vault, "HEAD", ["."]),
    ]);
    // The end of the commit's second, so that code committed along with a note is not later than it.
    for (const { time, changes } of commits.reverse()) for (const { path } of changes) times.set(path, time + 1_000);
    for (const path of edited) times.delete(path);
  }
  return (path) => times.get(path) ?? modifiedTime(join(vault, path));
}
