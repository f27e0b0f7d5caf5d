import { posix } from "node:path";
import type { Commit, FileChange } from "../../operations/reconcile/git-snapshot";
import { git } from "./git";

export const MOST_COMMITS = 5_000;
const HEADER = "\x01";

/** The commits of a range, with their changes below `folder`, in one call. Undefined if git fails. */
export async function readCommits(
  folder: string,
  range: readonly string[],
  keeps: (path: string) => boolean,
): Promise<Commit[] | undefined> {
  // Only exact renames, since finding the others reads every file's contents.
  const options = [
    "-z",
    "--name-status",
    "--find-renames=100%",
    "--relative",
    "--source",
    `--max-count=${MOST_COMMITS}`,
  ];
  const output = await git(
    folder,
    ["log", ...options, "--format=%x01%H %ct %S%n%B", "--stdin", "--"],
    range.map((each) => `${each}\n`).join(""),
  );
  if (output === undefined) return undefined;

  const commits: Commit[] = [];
  const tokens = output.split("\0");
  for (let at = 0; at < tokens.length - 1;) {
    const [header = "", ...lines] = tokens[at++]!.trim().slice(1).split("\n");
    const [hash = "", seconds, source = ""] = header.split(" ");
    const changes: FileChange[] = [];
    while (tokens[at] && !tokens[at]!.trimStart().startsWith(HEADER)) {
      const [status, path] = [tokens[at++]!.trim()[0], tokens[at++]!];
      const movedTo = status === "R" ? tokens[at++]! : undefined;
      if (movedTo) changes.push({ path, kind: "deleted", movedTo }, { path: movedTo, kind: "added" });
      else changes.push({ path, kind: status === "D" ? "deleted" : status === "A" ? "added" : "edited" });
    }
    commits.push({
      hash,
      time: Number(seconds) * 1_000,
      subject: lines[0] ?? "",
      message: lines.join("\n"),
      branch: source.replace(/^refs\/\w+\//, ""),
      changes: withMoves(changes.filter(({ path }) => keeps(path))),
    });
  }
  return commits;
}

/** A file that was edited as it moved shows as the one added file of the same name. */
function withMoves(changes: FileChange[]): FileChange[] {
  if (!changes.some(({ kind }) => kind === "deleted")) return changes;
  const added = new Map<string, string | undefined>();
  for (const { path, kind } of changes)
    if (kind === "added") added.set(posix.basename(path), added.has(posix.basename(path)) ? undefined : path);
  return changes.map((change) =>
    change.kind === "deleted"
      ? { ...change, movedTo: change.movedTo ?? added.get(posix.basename(change.path)) }
      : change,
  );
}
