import { basename, dirname } from "node:path";
import { Refusal } from "../domain/refusal";
import { checkoutOf } from "./checkout";
import { cachedConfig, LIST_CONFIG, type GitConfig } from "./git-config";
import { processOptions, settingArguments, SETTINGS } from "./git-process";

const MAX_OUTPUT_BYTES = 500_000_000;

/** Drivers have no setting that turns them off, and a submodule is compared by a git with its own settings. */
const NO_DIFF_PROGRAMS = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];
const DIFF_COMMANDS = ["diff", "log", "show"];
/** These never put a file through a filter, which spares asking for the filters' names. */
const UNFILTERED_COMMANDS = [
  "branch",
  "check-ignore",
  "config",
  "for-each-ref",
  "grep",
  "init",
  "log",
  "rev-parse",
  "cat-file",
  "merge-base",
  "patch-id",
  "rev-list",
  "var",
  "worktree",
];

/** The output of a git command, or undefined if it fails or there is no git. */
export async function git(folder: string, args: readonly string[], input?: string): Promise<string | undefined> {
  return (await gitBytes(folder, args, { input }))?.toString();
}

/** `indexFile` is read in place of the checkout's own index. An output of more than `maxBytes` is a failure. */
export async function gitBytes(
  folder: string,
  args: readonly string[],
  {
    input,
    indexFile,
    maxBytes = MAX_OUTPUT_BYTES,
  }: { input?: string | Buffer; indexFile?: string; maxBytes?: number } = {},
): Promise<Buffer | undefined> {
  const filters = UNFILTERED_COMMANDS.includes(args[0]!) ? [] : await filtersIn(folder);
  // `-c` cuts a name at its first "=", so such a filter can't be turned off.
  if (!filters || filters.some((name) => name.includes("="))) return undefined;
  const { execFile } = await import("node:child_process");
  const [command, options] = invocation(folder, args, filters, indexFile);
  return new Promise((resolve) => {
    const child = execFile("git", command, { ...options, maxBuffer: maxBytes }, (error, output) =>
      resolve(error ? undefined : output),
    );
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** For output that checks depend on, where a failure must not pass for "nothing has changed". */
export function required<T>(output: T | undefined, folder: string): T {
  if (output !== undefined) return output;
  throw new Refusal("storage", `Git could not read the changes in ${folder}.`, {
    fix: "Run git status there to see why.",
  });
}

/** The entries of a command that was given `-z`. */
export async function gitList(folder: string, args: readonly string[], input?: string): Promise<string[]> {
  return (await git(folder, args, input))?.split("\0").filter(Boolean) ?? [];
}

/** The lines of a command's output. None if it fails. */
export async function gitLines(folder: string, args: readonly string[], input?: string): Promise<string[]> {
  return (await git(folder, args, input))?.split("\n").filter(Boolean) ?? [];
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

/** A clone brings only tracked files, so any other was made on this machine. Undefined if git can't tell. */
export function isUntracked(file: string): boolean | undefined {
  // Its absence from the index would prove less: the index may have it under another case.
  return listsFiles(dirname(file), ["--others", "--directory", "--", `:(literal)${basename(file)}`]);
}

/** Undefined if git can't tell. */
export function hasTrackedFiles(folder: string): boolean | undefined {
  return listsFiles(folder, ["--cached"]);
}

function listsFiles(folder: string, options: readonly string[]): boolean | undefined {
  if (!checkoutOf(folder)) return undefined;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Loaded late, and for a synchronous caller.
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  const { status, stdout } = spawnSync("git", ...invocation(folder, ["ls-files", ...options], []));
  return status === 0 ? stdout.length > 0 : undefined;
}

/** Undefined if git fails. */
export function gitConfig(folder: string): Promise<GitConfig | undefined> {
  return cachedConfig(folder, () => git(folder, LIST_CONFIG));
}

/** The settings that name a filter's program, or insist on one. A repository's `.gitattributes` picks which run. */
async function filtersIn(folder: string): Promise<string[] | undefined> {
  const config = await gitConfig(folder);
  return config && [...config.keys()].filter((name) => name.startsWith("filter."));
}

function invocation(
  folder: string,
  [name = "", ...rest]: readonly string[],
  filters: readonly string[],
  indexFile?: string,
) {
  // A repository's own `core.worktree` could name any folder.
  const root = name === "init" ? undefined : checkoutOf(folder)?.root;
  const args = [
    ...["-C", folder, "--no-optional-locks", ...(root ? [`--work-tree=${root}`] : [])],
    ...settingArguments([...SETTINGS, ...filters.map((setting) => `${setting}=`)]),
    ...[name, ...(DIFF_COMMANDS.includes(name) ? NO_DIFF_PROGRAMS : []), ...rest],
  ];
  const options = processOptions({ GIT_INDEX_FILE: indexFile });
  return [args, { ...options, encoding: "buffer", maxBuffer: MAX_OUTPUT_BYTES }] as const;
}
