import type { CodeChanges } from "../domain/life-cycle/log-events";

const DELETED = " (deleted)";
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const COMMIT = new RegExp(
  String.raw`([0-9a-f]{7,64})(?: (?:(${QUOTED})(?=; |$)|(.*?)))?(?:; (?=[0-9a-f]{7,64}(?: |; |$))|$)`,
  "gy",
);
const FILE = new RegExp(String.raw`(?:(${QUOTED})|(.+?))( \(deleted\))?(?:, |$)`, "gy");

/** Quotes an item only if it contains the separator, or looks like "and 3 more" or "(deleted)". */
function item(text: string, separator: RegExp): string {
  const needsQuotes =
    separator.test(text) || /^"|^and \d+ more$| \(deleted\)$|[,;]$|^\s|\s$|[\r\n\u2028\u2029]/.test(text);
  return needsQuotes ? JSON.stringify(text) : text;
}

function unquoted(text: string): string {
  try {
    return JSON.parse(text) as string;
  } catch {
    return text;
  }
}

function list(items: readonly string[], more: number, separator: string): string | undefined {
  return [...items, ...(more > 0 ? [`and ${more} more`] : [])].join(separator) || undefined;
}

/** A list's first line without its "and 3 more", and that number. */
function withoutMore(text = "", separator: string): [string, number] {
  const [line = ""] = text.split("\n", 1);
  const more = new RegExp(`${separator}and (\\d+) more$`).exec(line);
  return [line.slice(0, more?.index), Number(more?.[1] ?? 0)];
}

/** The "Commits" and "Files" parts of a log entry. */
export function formatChanges(changes: CodeChanges | undefined): { Commits?: string; Files?: string } {
  if (!changes) return {};
  const commits = changes.commits.map(({ hash, subject }) =>
    subject ? `${hash} ${item(subject, /; (?:[0-9a-f]{7}|and \d)/)}` : hash,
  );
  const files = changes.files.map(({ path, isDeleted }) => item(path, /, /) + (isDeleted ? DELETED : ""));
  return { Commits: list(commits, changes.moreCommits, "; "), Files: list(files, changes.moreFiles, ", ") };
}

export function parseChanges(parts: { Commits?: string; Files?: string }): CodeChanges | undefined {
  if (parts.Commits === undefined && parts.Files === undefined) return undefined;
  const [commits, moreCommits] = withoutMore(parts.Commits, "; ");
  const [files, moreFiles] = withoutMore(parts.Files, ", ");
  return {
    commits: [...commits.matchAll(COMMIT)].map(([, hash = "", quoted, subject = ""]) => ({
      hash,
      subject: quoted ? unquoted(quoted) : subject,
    })),
    moreCommits,
    files: [...files.matchAll(FILE)].map(([, quoted, path = "", deleted]) => ({
      path: quoted ? unquoted(quoted) : path,
      isDeleted: deleted !== undefined,
    })),
    moreFiles,
  };
}
