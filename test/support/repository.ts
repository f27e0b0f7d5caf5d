import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, TestVault } from "./vault";

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

const SETTINGS = [
  "user.name=Test",
  "user.email=test@example.com",
  "protocol.file.allow=always",
  // Each commit would otherwise start a second process.
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

/** A folder of code under real git, which reads none of this machine's settings. */
export class TestRepository extends TestVault {
  private now: Date | undefined;

  git(...args: string[]) {
    const date = this.now && { GIT_AUTHOR_DATE: this.now.toISOString(), GIT_COMMITTER_DATE: this.now.toISOString() };
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...date };
    return execFileSync("git", [...SETTINGS, ...args], { cwd: this.path, env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Writes the files, commits everything, and returns the short hash. */
  commit(message: string, files: Record<string, string> = {}, when?: Date) {
    this.now = when;
    this.writeAll(files).git("add", "-A");
    this.git("commit", "--allow-empty", "-m", message);
    this.now = undefined;
    return this.git("rev-parse", "--short=7", "HEAD");
  }

  clone(...options: string[]) {
    const path = join(scratchFolder(), "clone");
    this.git("clone", ...options, `file://${this.path}`, path);
    return new TestRepository(path);
  }

  worktree(branch: string) {
    const path = join(scratchFolder(), branch);
    this.git("worktree", "add", "-b", branch, path);
    return new TestRepository(path);
  }

  /** Every file of git's own, with its bytes and time. */
  gitFiles() {
    const folder = join(this.path, ".git");
    const paths = readdirSync(folder, { recursive: true }).map((path) => join(folder, String(path)));
    return paths.map((path) => [path, statSync(path).mtimeMs, statSync(path).isFile() && readFileSync(path, "base64")]);
  }
}

/** On `main`, with one commit from a month ago. */
export function makeRepository(files: Record<string, string> = { "README.md": "" }) {
  const repository = new TestRepository(join(scratchFolder(), "shop")).writeAll(files);
  repository.git("init", "-b", "main");
  repository.commit("Start", {}, daysAgo(30));
  return repository;
}

/** Windows lets only some users make symbolic links, and git for Windows checks them out as text. */
export const HAS_SYMLINKS = process.platform !== "win32";
