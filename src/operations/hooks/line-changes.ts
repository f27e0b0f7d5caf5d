import { lineKey, type AddedLine, type FileVersions } from "../../domain/change-set";
import { groupBy } from "../../domain/multimap";

export const linesOf = (text: string): string[] => (text ? text.replace(/^\uFEFF|\r?\n$/g, "").split(/\r?\n/) : []);

/** A line that only moves within the file is not added. */
export function addedLines({ path, before = [], after = [] }: FileVersions, keyOf = lineKey): AddedLine[] {
  const existing = groupBy(before, keyOf);
  return after.flatMap((text, at) =>
    existing.get(keyOf(text))?.pop() === undefined ? { path, line: at + 1, text } : [],
  );
}

function removedLines({ path, before, after }: FileVersions, keyOf = lineKey): AddedLine[] {
  return addedLines({ path, before: after, after: before }, keyOf);
}

export function isSameLines(first: readonly string[] | undefined, second: readonly string[] | undefined): boolean {
  return first?.join("\n") === second?.join("\n");
}

/** Gives `movedFrom` to the lines that earlier changes took out of a file, and have not put anywhere else. */
export function withOrigins(lines: readonly AddedLine[], earlier: readonly FileVersions[]): AddedLine[] {
  const removed = groupBy(
    earlier.flatMap((file) => removedLines(file)),
    ({ text }) => lineKey(text),
  );
  for (const { text } of earlier.flatMap((file) => addedLines(file))) removed.get(lineKey(text))?.pop();
  return lines.map((line) => ({ ...line, movedFrom: removed.get(lineKey(line.text))?.pop()?.path }));
}

/** Whether an edit only takes back some or all of an earlier change to its file. */
export function isUndo(edit: FileVersions, earlier: FileVersions): boolean {
  if (edit.path !== earlier.path || !earlier.before) return false;
  const distance = (file: FileVersions): number => addedLines(file, String).length + removedLines(file, String).length;
  const left = { ...edit, before: earlier.before };
  const step = distance(edit);
  return isSameLines(left.before, left.after) || (step > 0 && distance(left) === distance(earlier) - step);
}
