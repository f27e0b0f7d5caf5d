import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { digest } from "../../domain/ids";
import { Refusal } from "../../domain/refusal";
import { RUN_BRANCH } from "../../domain/run/branches";
import { checkoutOf, gitFoldersOf, headInFiles, mergeHeadOf } from "../checkout";
import { dataFolder } from "../config/data-folder";
import { gitList } from "../git";
import { readHead } from "../head";
import { realPath } from "../path-spelling";
import { repositoryIdentity } from "../repository-identity";
import { tryWritingGit, writingGit } from "../writing-git";
import { refOf, withWorktreeList } from "./read-branches";
import { isAncestor, tipOf } from "./run-branch";

/** In git's folder for a worktree. It says that `prepare` has finished there, and lists the files that it left. */
const PREPARED_FILE = "architect-prepared.json";

/** Outside the repository, where neither git nor the person's tools meet a second copy of the code. */
export function worktreesFolder(repository: string): string {
  const name = `${basename(repository)}-${digest(`${repository} ${repositoryIdentity(repository)}`)}`;
  return join(realPath(dataFolder()), "worktrees", name);
}

/** One of a run's own worktrees. Any step may be cut short, and is safe to take again. */
export class Worktree {
  readonly path: string;

  /** Without a branch, it is only for looking at a commit. */
  constructor(
    private readonly repository: string,
    name: string,
    private readonly branch?: string,
  ) {
    this.path = join(worktreesFolder(repository), name);
  }

  /** No agent has worked in one that is not prepared. */
  get isPrepared(): boolean {
    return existsSync(join(this.path, ".git")) && existsSync(this.gitFile(PREPARED_FILE));
  }

  get isMerging(): boolean {
    return mergeHeadOf(checkoutOf(this.path)!) !== undefined;
  }

  /** False if it is gone, or somebody has switched it to other work. */
  async isOnItsBranch(): Promise<boolean> {
    return this.isPrepared && (await readHead(this.path))?.branch === this.branch;
  }

  /** Makes it anew, on its branch. A branch that is not there yet begins at `start`. */
  async create(start: string): Promise<void> {
    const { repository, branch, path } = this;
    const [hasBranch] = await Promise.all([branch && tipOf(repository, branch), this.remove()]);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const what = !branch
      ? ["--detach", path, start]
      : hasBranch
        ? [path, branch]
        : ["--no-track", "-b", branch, path, start];
    await withWorktreeList(() => writingGit(repository, ["worktree", "add", "--quiet", "--no-checkout", ...what]));
    await this.checkOutFiles();
  }

  async markPrepared(hasRunCommand: boolean): Promise<void> {
    const left = hasRunCommand ? await this.uncommitted() : [];
    writeFileSync(this.gitFile(PREPARED_FILE), JSON.stringify(left.map((path) => this.stampOf(path))));
  }

  async head(): Promise<string> {
    return headInFiles(checkoutOf(this.path)!)?.commit ?? writingGit(this.path, ["rev-parse", "HEAD"]);
  }

  async lastCommit(): Promise<{ hash: string; subject: string; body: string }> {
    const fields = await writingGit(this.path, ["log", "-1", "--no-show-signature", "--format=%H%x00%s%x00%b"]);
    const [hash = "", subject = "", body = ""] = fields.split("\0");
    return { hash, subject, body };
  }

  /** Commits what an agent left uncommitted, without the files that are as `prepare` left them. */
  async commitAll(message: string): Promise<void> {
    // The agent is gone, so a lock is one that its git left behind.
    rmSync(this.gitFile("index.lock"), { force: true });
    await this.returnToBranch();
    const prepared = new Set(JSON.parse(readFileSync(this.gitFile(PREPARED_FILE), "utf8") || "[]") as string[]);
    const paths = await this.uncommitted();
    const left = paths.filter((path) => prepared.has(this.stampOf(path)));
    if (paths.length === left.length && !this.isMerging) return;
    const pathspec = [".", ...left.map((path) => `:(exclude,literal)${path}`)].join("\0");
    await writingGit(this.path, ["add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul"], pathspec);
    const isEmpty = !this.isMerging && (await tryWritingGit(this.path, ["diff", "--cached", "--quiet"])).status === 0;
    if (!isEmpty) await writingGit(this.path, ["commit", "--quiet", "--no-gpg-sign", "--file=-"], message);
  }

  /** Merges the run's branch in, and returns the files that conflict. They are left as they are, for an agent. */
  async mergeRunBranch(): Promise<string[]> {
    const args = [
      "merge",
      "--ff",
      "--commit",
      "--no-edit",
      `--message=Merge ${RUN_BRANCH}`,
      "--no-gpg-sign",
      "--no-verify-signatures",
      refOf(RUN_BRANCH),
    ];
    const failure = this.isMerging ? undefined : await tryWritingGit(this.path, args);
    if (this.isMerging) return gitList(this.path, ["diff", "-z", "--name-only", "--diff-filter=U"]);
    if (failure?.status === 0) return [];
    // What `prepare` changed may be in the way. All else is committed.
    await this.checkOutFiles();
    const again = await tryWritingGit(this.path, args);
    if (this.isMerging) return this.mergeRunBranch();
    if (again.status !== 0) throw new Refusal("storage", `Git could not merge in ${this.path}: ${again.errorText}`);
    return [];
  }

  /** The files that still have the marks of a conflict with the run's branch. */
  withConflictMarks(): Promise<string[]> {
    return gitList(this.path, ["grep", "-z", "-l", "-I", "-E", `^>{7} ${refOf(RUN_BRANCH)}`]);
  }

  /** Moves its branch on to a later commit. */
  async advanceTo(commit: string): Promise<void> {
    const { status } = await tryWritingGit(this.path, [
      "merge",
      "--quiet",
      "--ff-only",
      "--no-verify-signatures",
      commit,
    ]);
    if (status !== 0) await writingGit(this.path, ["checkout", "--quiet", "--force", "-B", this.branch!, commit]);
  }

  /** Not by `worktree prune`, which would also forget the person's own worktrees on a drive that is unplugged. */
  async remove(): Promise<void> {
    if (this.isPrepared) rmSync(this.gitFile(PREPARED_FILE));
    await rm(this.path, { recursive: true, force: true, maxRetries: 3 });
    await withWorktreeList(() =>
      tryWritingGit(this.repository, ["worktree", "remove", "--force", "--force", this.path]),
    );
  }

  /** For work that the run's branch has. */
  async removeWithBranch(): Promise<void> {
    await this.remove();
    await withWorktreeList(() => writingGit(this.repository, ["branch", "--quiet", "-D", this.branch!]));
  }

  private async checkOutFiles(): Promise<void> {
    await writingGit(this.path, ["read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD"]);
  }

  /** An agent may have gone on in a branch of its own. */
  private async returnToBranch(): Promise<void> {
    const { path, branch = "" } = this;
    if (await this.isOnItsBranch()) return;
    if (!(await isAncestor(path, refOf(branch), "HEAD")))
      throw new Refusal("storage", `Its worktree ${path} has left the branch ${branch}. Switch it back.`);
    await writingGit(path, ["checkout", "--quiet", "-B", branch]);
  }

  private async uncommitted(): Promise<string[]> {
    const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"];
    const entries = (await writingGit(this.path, args)).split("\0").filter(Boolean);
    return entries.map((entry) => entry.slice("XY ".length));
  }

  private stampOf(path: string): string {
    const stats = lstatSync(join(this.path, path), { throwIfNoEntry: false });
    return `${stats?.size} ${stats?.mtimeMs} ${path}`;
  }

  private gitFile(name: string): string {
    return join(gitFoldersOf(this.path).own, name);
  }
}
