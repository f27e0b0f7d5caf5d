// The settings and the environment with which every git command is started.
import { parse } from "node:path";

export type Environment = Record<string, string | undefined>;

/** For git itself, Git Credential Manager and ssh. */
export const NO_PROMPTS = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };

export const SETTINGS = [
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

export function settingArguments(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ["-c", setting]);
}

export function processOptions(overrides?: Environment): { cwd: string; env: Environment; windowsHide: true } {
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
