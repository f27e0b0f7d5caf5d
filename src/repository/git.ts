import { basename, dirname, parse } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";
import { atExit } from "../disk/at-exit";
import { Refusal } from "../domain/refusal";
import { checkoutOf } from "./checkout";
import { cachedConfig, LIST_CONFIG, type GitConfig } from "./git-config";

type Environment = Record<string, string | undefined>;

const MAX_OUTPUT_BYTES = 500_000_000;
const MAX_ERROR_CHUNKS = 100;
/** For git itself, Git Credential Manager and ssh. */
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };

const SETTINGS = [
  // A read doesn't write the index.
  "diff.autoRefreshIndex=false",
  // A repository's files start no program. One that is committed as plain files is not even read.
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "log.showSignature=false",
  "safe.bareRepository=explicit",
  // A user's settings don't change the output.
  "core.quotePath=false",
  "color.ui=false",
  "log.follow=false",
  "log.showRoot=true",
  "i18n.logOutputEncoding=UTF-8",
];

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

/**
 * For a run, which writes its own branches and worktrees. Hooks stay off. The user's filters apply, since a checkout or
 * a commit without them would have the wrong contents, such as a secret that is not encrypted.
 */
export async function runGit(
  folder: string,
  args: readonly string[],
  input?: string,
): Promise<{ status: number | null; output: string; errorText: string }> {
  const [{ spawn }, { text }] = await Promise.all([import("node:child_process"), import("node:stream/consumers")]);
  const { GIT_ALLOW_PROTOCOL, GIT_NO_LAZY_FETCH } = process.env;
  const settings = [...SETTINGS, "gc.auto=0", "maintenance.auto=false", "safe.bareRepository=all"];
  const child = spawn("git", ["-C", folder, ...settingArguments(settings), ...args], {
    ...processOptions({ GIT_ALLOW_PROTOCOL, GIT_NO_LAZY_FETCH, ...NO_PROMPTS }),
    // So that Ctrl-C doesn't end it half-way.
    detached: process.platform !== "win32",
  });
  child.stdin.on("error", () => undefined).end(input);
  const ended = new Promise<number | null>((resolve, reject) => child.on("close", resolve).on("error", reject));
  const [status, output, errorText] = await Promise.all([ended, text(child.stdout), text(child.stderr)]);
  return { status, output, errorText: errorText.trim() };
}

/** `runGit`, for a command that has to succeed. Returns its output without the last line break. */
export async function writingGit(folder: string, args: readonly string[], input?: string): Promise<string> {
  const { status, output, errorText } = await runGit(folder, args, input);
  if (status !== 0) throw new Refusal("storage", `git ${args[0]} failed in ${folder}: ${errorText.slice(-800)}`);
  return output.replace(/\n$/, "");
}

/** How a command may reach a remote. */
export interface Transport {
  /** Passed in the environment, since a command line can be read by other users and these may hold a token. */
  readonly settings: readonly (readonly [name: string, value: string])[];
  /** Without a limit, git may ask for a password at the terminal. */
  readonly timeoutMs: number | undefined;
}

export interface GitOutcome {
  /** Undefined if it failed. */
  readonly output?: Buffer;
  readonly errorText: string;
  readonly isTimedOut?: boolean;
}

/** Runs git in a bare repository that we made ourselves, outside any clone. Only with `transport` can it connect. */
export async function bareGit(
  repository: string,
  args: readonly string[],
  { input, transport }: { input?: string | Buffer; transport?: Transport } = {},
): Promise<GitOutcome> {
  const { spawn } = await import("node:child_process");
  const timeoutMs = transport?.timeoutMs;
  // In a session of its own, ssh has no terminal to ask at, and git's helpers can be ended with it.
  const detached = timeoutMs !== undefined && process.platform !== "win32";
  const child = spawn("git", [`--git-dir=${repository}`, ...settingArguments(SETTINGS), ...args], {
    ...processOptions(transport && transportEnvironment(transport)),
    detached,
  });
  const [output, errors]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => errors.length < MAX_ERROR_CHUNKS && errors.push(chunk));
  child.stdin.on("error", () => undefined).end(input);

  const stop = (): void => {
    try {
      if (detached) process.kill(-child.pid!, "SIGTERM");
      else child.kill();
    } catch {
      // It is gone already.
    }
    // A helper that outlives git would keep these open, and this process with them.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  return new Promise((resolve) => {
    const giveUp = (): void => {
      stop();
      end({ errorText: `There was no answer within ${Math.round(timeoutMs! / 1000)} s.`, isTimedOut: true });
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
    const forgetExit = detached ? atExit(stop) : undefined;
    const end = (outcome: GitOutcome): void => {
      clearTimeout(timer);
      forgetExit?.();
      resolve(outcome);
    };
    child.on("error", ({ message }) => end({ errorText: `Git could not be started: ${message}` }));
    child.on("close", (status) =>
      end({ output: status === 0 ? Buffer.concat(output) : undefined, errorText: Buffer.concat(errors).toString() }),
    );
  });
}

function transportEnvironment({ settings, timeoutMs }: Transport): Environment {
  const inherited = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const entries = settings.flatMap(([name, value], at): [string, string][] => [
    [`GIT_CONFIG_KEY_${inherited + at}`, name],
    [`GIT_CONFIG_VALUE_${inherited + at}`, value],
  ]);
  return {
    ...Object.fromEntries(entries),
    GIT_CONFIG_COUNT: String(inherited + settings.length),
    GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL,
    ...(timeoutMs !== undefined && NO_PROMPTS),
  };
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

function settingArguments(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ["-c", setting]);
}

function processOptions(overrides?: Environment): { cwd: string; env: Environment; windowsHide: true } {
  const env = {
    ...process.env,
    // In a git hook these are set, and would point every command at the hook's repository, whatever the folder.
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_COMMON_DIR: undefined,
    GIT_OBJECT_DIRECTORY: undefined,
    // It would hide the filters from `git config` alone.
    GIT_CONFIG: undefined,
    // A partial clone fetches what it lacks, through a program that its settings name.
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    ...overrides,
  };
  // Windows looks for a program in the working folder first, where a clone could have a `git.exe`.
  return { cwd: parse(process.execPath).root, env, windowsHide: true };
}
