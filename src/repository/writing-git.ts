import { Refusal } from "../domain/refusal";
import { NO_PROMPTS, processOptions, settingArguments, SETTINGS } from "./git-process";

/**
 * For a run, which writes its own branches and worktrees. Hooks stay off. The user's filters apply, since a checkout or
 * a commit without them would have the wrong contents, such as a secret that is not encrypted.
 */
export async function tryWritingGit(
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

/** `tryWritingGit`, for a command that has to succeed. Returns its output without the last line break. */
export async function writingGit(folder: string, args: readonly string[], input?: string): Promise<string> {
  const { status, output, errorText } = await tryWritingGit(folder, args, input);
  if (status !== 0) throw new Refusal("storage", `git ${args[0]} failed in ${folder}: ${errorText.slice(-800)}`);
  return output.replace(/\n$/, "");
}
