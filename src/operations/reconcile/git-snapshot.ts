export interface FileChange {
  readonly path: string;
  readonly kind: "added" | "edited" | "deleted";
  /** Git's ids of its contents. */
  readonly before?: string;
  readonly after?: string;
  /** Where a deleted file went, if the same commit shows that. */
  readonly movedTo?: string;
}

export interface Commit {
  readonly hash: string;
  /** In milliseconds, though git keeps only seconds. */
  readonly time: number;
  readonly subject: string;
  readonly message: string;
  /** A branch that holds it. */
  readonly branch: string;
  /** Only in the project's code, and without the plan's own notes. */
  readonly changes: readonly FileChange[];
}

/** What git says about a project's code. Paths are from the code's root, and commits come newest first. */
export interface GitSnapshot {
  /** In the working folder now, committed or not. */
  readonly files: readonly string[];
  readonly branch: string | undefined;
  /** Each local and remote branch's last commit, by its name without the remote. The local one counts first. */
  readonly tips: ReadonlyMap<string, string>;
  /** The branches that work is merged into, such as `main`. */
  readonly trunks: readonly string[];
  /** Behind HEAD. */
  readonly history: readonly Commit[];
  /** False in a shallow clone, and when there are more commits than are read. */
  readonly isWhole: boolean;
  /** On a trunk, but not behind HEAD. */
  readonly ahead: readonly Commit[];
  /** Only on other branches. */
  readonly unmerged: readonly Commit[];
  /** Also commits that no branch holds any more, while git still has them. */
  commitsByHash(hashes: readonly string[]): Promise<Commit[]>;
  /** For each change, how many times it adds a line (or removes it, if negative), by the line's digest. */
  changedLines(changes: readonly FileChange[]): Promise<ReadonlyMap<string, number>[]>;
  /** Those of the ids that a test file mentions. */
  mentionedInTests(ids: readonly string[]): Promise<Set<string>>;
  /** Those of the paths that git is told to ignore, whether they exist or not. */
  ignored(paths: readonly string[]): Promise<Set<string>>;
  /** When a note last changed, by its path in the vault. */
  noteTime(path: string): number;
  fileTime(path: string): number;
}
