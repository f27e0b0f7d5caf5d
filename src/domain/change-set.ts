/** A file that differs between two states of the code. Its path is from the code's root, with forward slashes. */
export interface ChangedFile {
  readonly path: string;
  /** A renamed file is two entries: the old path, deleted, and the new one. */
  readonly isDeleted: boolean;
  /** False if somebody else who works in the same checkout may have made the change. */
  readonly isSurelyOwn: boolean;
}

export interface AddedLine {
  readonly path: string;
  /** From 1, in the file as it is now. */
  readonly line: number;
  readonly text: string;
  /** The file that the same change took this line out of, if it was only moved, alone or with a renamed file. */
  readonly movedFrom?: string;
}

/** Changes to the code, as checks see them. The plan's own notes are never among them. */
export interface ChangeSet {
  readonly files: readonly ChangedFile[];
  /** The lines that were added to some of `files`, less those moved within their file. Binary files have none. */
  addedLines(paths: readonly string[]): Promise<AddedLine[]>;
}

export const NO_CHANGES: ChangeSet = { files: [], addedLines: () => Promise.resolve([]) };

/** Which changes `vault-architect check` looks at. With `all`, every line of every file counts as added. */
export type ChangeScope =
  { readonly kind: "uncommitted" | "staged" | "all" } | { readonly kind: "base"; readonly ref: string };

/** A file's lines before and after a change. A side is undefined where there is no file. */
export interface FileVersions {
  readonly path: string;
  readonly before?: readonly string[];
  readonly after?: readonly string[];
}

/** Indenting a line doesn't make it a new one. */
export const lineKey = (text: string): string => text.trimStart();
