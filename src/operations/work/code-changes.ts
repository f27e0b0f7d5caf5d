import { bodyOf } from "../../domain/note";
import type { PlanNode } from "../../domain/plan/node";
import { readLog } from "../../notes/log";
import type { Code } from "../session";
import { clip } from "../wording";

const MOST_COMMITS = 20;
const MOST_FILES = 50;

/** The commit that the work in hand began at. It is in the log, so it outlasts the process that started it. */
export function startCommitOf(node: PlanNode): string | undefined {
  const last = readLog(bodyOf(node.note)).findLast(({ text }) => /^(?:started|took over|completed)\b/.test(text));
  return / at ([0-9a-f]{7,64})$/.exec(last?.text.startsWith("completed") ? "" : (last?.text ?? ""))?.[1];
}

/** Log lines for what changed in the code since a commit. */
export async function codeChanges(code: Code | undefined, commit: string | undefined): Promise<string[]> {
  const work = commit === undefined ? undefined : await code?.workSince(commit);
  const line = (name: string, values: string[], most: number, separator: string): string[] => {
    const more = values.length > most ? [`and ${values.length - most} more`] : [];
    const shown = values.slice(0, most).map((value) => clip(value, 200));
    return values.length > 0 ? [`${name}: ${[...shown, ...more].join(separator)}`] : [];
  };
  return work
    ? [...line("Commits", work.commits, MOST_COMMITS, "; "), ...line("Files", work.files, MOST_FILES, ", ")]
    : [];
}
