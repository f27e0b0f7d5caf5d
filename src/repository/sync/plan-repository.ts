import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { loginName } from "../../disk/login-name";
import { setBounded } from "../../domain/bounded-collections";
import { randomText } from "../../domain/ids";
import { LIMITS } from "../../domain/limits";
import { Refusal } from "../../domain/refusal";
import { textFrom } from "../../store/file-text";
import { bareGit } from "../bare-git";
import { blobId, readBlobs } from "../blobs";
import { forEachFile } from "./for-each-file";
import type { FileIds } from "./project-files";

export interface NewCommit {
  /** It is set to the commit, whatever it was before. */
  readonly ref: string;
  readonly parent: string | undefined;
  readonly message: string;
  /** What differs from the parent: a file's text, or undefined to delete it. */
  readonly changes: ReadonlyMap<string, string | undefined>;
  readonly author?: { readonly name?: string; readonly email?: string };
}

/** Stands for the id of a symbolic link or a submodule, which is never read. */
export const NOT_A_FILE = "";
const MAX_CACHED_COMMITS = 4;

/**
 * A bare git repository of our own, for the files of a plan. It has no work tree and no index, so git never touches the
 * vault, converts no line ends and runs no filter.
 */
export class PlanRepository {
  private readonly listings = new Map<string, FileIds>();

  constructor(readonly folder: string) {}

  /** Does nothing if it is there. It is made under another name first, so that a crash can't leave half of it. */
  async create(): Promise<void> {
    if (existsSync(this.folder)) return;
    mkdirSync(dirname(this.folder), { recursive: true, mode: 0o700 });
    const draft = new PlanRepository(`${this.folder}.${randomText(8)}`);
    try {
      await draft.run(["init", "--quiet", "--bare", "--template=", "--object-format=sha1"]);
      renameSync(draft.folder, this.folder);
    } catch (error) {
      rmSync(draft.folder, { recursive: true, force: true });
      if (!existsSync(this.folder)) throw error;
    }
  }

  /** Runs a git command that needs no remote. */
  async run(args: readonly string[], input?: string): Promise<Buffer> {
    const { output, errorText } = await bareGit(this.folder, args, { input });
    if (output) return output;
    throw new Refusal("storage", `Git failed in ${this.folder}: ${errorText.trim().slice(0, 300)}`);
  }

  /** Undefined if there is no such ref. */
  async tip(ref: string): Promise<string | undefined> {
    return (await this.run(["for-each-ref", "--format=%(objectname)", ref])).toString().trim() || undefined;
  }

  /** Every file of a commit, at any path. None without a commit. */
  async files(commit: string | undefined): Promise<FileIds> {
    if (commit === undefined) return new Map();
    const known = this.listings.get(commit);
    if (known) return this.remember(commit, known);
    const files = new Map<string, string>();
    for (const entry of (await this.run(["ls-tree", "-r", "-z", commit])).toString().split("\0")) {
      const tab = entry.indexOf("\t");
      if (tab > 0) files.set(entry.slice(tab + 1), entry.startsWith("100") ? entry.slice(tab - 40, tab) : NOT_A_FILE);
    }
    return this.remember(commit, files);
  }

  /** By id. A blob that could not be a note, by its size or encoding, is left out. */
  async texts(ids: Iterable<string>): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const [id, bytes] of await readBlobs((args, input) => this.run(args, input), ids, LIMITS.noteBytes)) {
      const { text, unreadable } = textFrom(bytes);
      if (!unreadable) texts.set(id, text);
    }
    return texts;
  }

  /** Returns the new commit. No other process may be writing `ref`. */
  async commit({ ref, parent, message, changes, author }: NewCommit): Promise<string> {
    const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const plain = (text = ""): string => text.replace(/[<>\p{Cc}]/gu, "");
    const quoted = (path: string): string => `"${path.replaceAll('"', '\\"')}"`;
    const who = `${plain(author?.name) || plain(loginName())} <${plain(author?.email)}>`;
    const script = [
      `commit ${ref}\nmark :1\ncommitter ${who} ${Math.floor(Date.now() / 1000)} +0000\n${data(message)}`,
      parent ? `from ${parent}\n` : "",
      // Deletions go first, since a folder may take the place of a file.
      ...[...changes].map(([path, text]) => (text === undefined ? `D ${quoted(path)}\n` : "")),
    ];
    await forEachFile(changes, ([path, text]) => {
      if (text !== undefined) script.push(`M 644 inline ${quoted(path)}\n${data(text)}`);
    });
    script.push("\nget-mark :1\ndone\n");
    this.unlock(ref);
    const commit = (await this.run(["fast-import", "--quiet", "--force", "--done"], script.join(""))).toString().trim();

    const before = parent === undefined ? new Map<string, string>() : this.listings.get(parent);
    if (!before) return commit;
    const files = new Map(before);
    await forEachFile(changes, ([path, text]) => {
      if (text === undefined) files.delete(path);
      else files.set(path, blobId(text));
    });
    this.remember(commit, files);
    return commit;
  }

  /** Removes the lock that a killed git leaves on a ref. */
  unlock(ref: string): void {
    rmSync(join(this.folder, `${ref}.lock`), { force: true });
  }

  private remember(commit: string, files: FileIds): FileIds {
    setBounded(this.listings, commit, files, MAX_CACHED_COMMITS);
    return files;
  }
}
