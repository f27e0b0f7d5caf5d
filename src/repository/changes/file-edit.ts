/** Where a project's code is. */
export interface CodeFolder {
  readonly root: string;
  /** A git pathspec that leaves out the plan's notes. */
  readonly onlyCode: readonly string[];
  /** The same, for a path from `root`. */
  readonly isCode: (path: string) => boolean;
}

/** One file's step from one version to another. A version is a git object id, or undefined where there is no file. */
export interface FileEdit {
  readonly path: string;
  readonly before?: string;
  readonly after?: string;
  /** `after` is the file in the worktree, which git has not stored. */
  readonly isOnDisk?: boolean;
  /** In a merge, the file's version on the other side. Its lines are not this edit's. */
  readonly mergedIn?: string;
}

/** Git writes a missing version as zeros. */
export function versionOf(id: string | undefined): string | undefined {
  return id && /[^0]/.test(id) ? id : undefined;
}

/** The options that make `git diff` and `git log` print what `parseRawEdit` reads. */
export const RAW_FORMAT = ["-z", "--raw", "--no-abbrev", "--no-renames", "--relative"];

/** From `:mode mode before after status`. A merge has a colon, a mode and a version for each parent. */
export function parseRawEdit(fields: string, path: string): FileEdit {
  const parents = fields.lastIndexOf(":") - fields.indexOf(":") + 1;
  const versions = fields.split(" ").slice(parents + 1, -1);
  const mergedIn = parents > 1 ? versionOf(versions[1]) : undefined;
  return { path, before: versionOf(versions[0]), after: versionOf(versions.at(-1)), mergedIn };
}

export function parseRawDiff(output: string): FileEdit[] {
  const tokens = output.split("\0");
  const edits: FileEdit[] = [];
  for (let at = 0; at + 1 < tokens.length; at += 2) edits.push(parseRawEdit(tokens[at]!, tokens[at + 1]!));
  return edits;
}
