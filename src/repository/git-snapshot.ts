import { join } from "node:path";
import type { GitSnapshot } from "../operations/reconcile/git-snapshot";
import type { Head } from "../operations/session";
import type { CodeFolder } from "./changes/file-edit";
import { deltasOf, withoutPairs } from "./changes/line-delta";
import { MAX_COMMITS, readCommits } from "./commits";
import { git, gitList } from "./git";
import { USUAL_TRUNKS } from "./head";
import { modifiedTime, noteTimes } from "./note-times";
import { BRANCH as PLAN_BRANCH } from "./sync/remote";
import { mentionedInTests } from "./test-mentions";

/** The same few calls to git, whatever the size of the repository and the plan. */
export async function readGitSnapshot(
  { root, onlyCode, isCode }: CodeFolder,
  vault: string,
  head: Head,
): Promise<GitSnapshot | undefined> {
  const commitsOf = async (refs: string[], not: string[] = []) =>
    head.commit && refs.length > 0 ? readCommits(root, [...refs, ...not.map((ref) => `^${ref}`)], isCode) : [];

  const [shallow, listed, branches, history, noteTime] = await Promise.all([
    git(root, ["rev-parse", "--is-shallow-repository"]),
    git(root, ["ls-files", "-z", "-t", "--cached", "--deleted", "--others", "--exclude-standard", "--", ...onlyCode]),
    branchesOf(root),
    commitsOf(["HEAD"]),
    noteTimes(vault),
  ]);
  if (listed === undefined || history === undefined) return undefined;
  const trunks = branches.filter(({ isTrunk }) => isTrunk);
  // A branch at HEAD has no commits of its own, and with none left git is not asked.
  const refsOf = (some: typeof branches): string[] =>
    some.filter(({ tip }) => tip !== history[0]?.hash).map(({ ref }) => ref);
  const [ahead = [], unmerged = []] = await Promise.all([
    commitsOf(refsOf(trunks), ["HEAD"]),
    commitsOf(refsOf(branches.filter(({ isTrunk }) => !isTrunk)), ["HEAD", ...refsOf(trunks)]),
  ]);
  const isShallow = shallow?.trim() === "true";

  return {
    files: presentIn(listed),
    branch: head.branch,
    tips: new Map(branches.reverse().map(({ name, tip }) => [name, tip])),
    trunks: trunks.map(({ name }) => name),
    // Where a shallow clone is cut off, a commit seems to add every file.
    history: isShallow
      ? history.map((each, at) => (at === history.length - 1 ? { ...each, changes: [] } : each))
      : history,
    isWhole: !isShallow && history.length < MAX_COMMITS,
    ahead,
    unmerged,
    commitsByHash: async (hashes) =>
      (hashes.length > 0 && (await readCommits(root, hashes, isCode, ["--ignore-missing", "--no-walk"]))) || [],
    changedLines: async (changes) => (await deltasOf(root, changes)).map(withoutPairs),
    mentionedInTests: (ids) => mentionedInTests(root, ids),
    ignored: async (paths) =>
      new Set(
        paths.length > 0
          ? await gitList(
              root,
              ["check-ignore", "-z", "--no-index", "--stdin"],
              paths.map((path) => `./${path}`).join("\0"),
            ).then((found) => found.map((path) => path.slice(2)))
          : [],
      ),
    noteTime,
    fileTime: (path) => modifiedTime(join(root, path)),
  };
}

/** From the lines of `ls-files -t`, where a deleted file is listed a second time, under R. */
function presentIn(listed: string): string[] {
  const lines = listed.split("\0").filter(Boolean);
  const files = new Set(lines.map((line) => line.slice(2).replace(/\/$/, "")));
  for (const line of lines) if (line.startsWith("R")) files.delete(line.slice(2));
  return [...files];
}

export async function branchesOf(
  root: string,
): Promise<{ ref: string; name: string; tip: string; isTrunk: boolean }[]> {
  const output = await git(root, [
    "for-each-ref",
    "--format=%(refname) %(objectname) %(symref)",
    "refs/heads",
    "refs/remotes",
  ]);
  const nameOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "");
  const rows = (output ?? "")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" "));
  // A remote's HEAD points at its default branch.
  const trunks = [...USUAL_TRUNKS, ...rows.flatMap(([, , target]) => (target ? nameOf(target) : []))];
  // A shared plan's many commits hold no code, and would use up the limit on the commits that are read.
  return rows
    .filter(([ref = "", , target]) => !target && nameOf(ref) !== PLAN_BRANCH)
    .map(([ref = "", tip = ""]) => ({ ref, tip, name: nameOf(ref), isTrunk: trunks.includes(nameOf(ref)) }));
}
