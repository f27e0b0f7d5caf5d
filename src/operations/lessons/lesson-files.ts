import { cleanCodePath, covers, splitGlobs } from "../../domain/globs";
import type { Plan } from "../../domain/plan/plan";
import type { Session } from "../session";
import { clip } from "../text-format";

/** As in `cart.ts:12`, `cart.ts:12:5`, `cart.ts:12-20` and `cart.ts#L12-L20`. */
const LINE_NUMBERS = /(?::\d+(?:[:-]\d+)?|#L\d+(?:-L?\d+)?)$/;

/** Agents often give line numbers, which would match nothing, and absolute paths, which would in no other clone. */
export function lessonFiles(session: Session, plan: Plan, files: readonly string[]): string[] {
  const code = session.workspace?.codeOf(plan);
  const isAbsolute = (file: string): boolean => /^(?:[a-z]:)?[\\/]/i.test(file);
  const paths = files.map((file) => file.replace(LINE_NUMBERS, "")).filter(Boolean);
  return [...new Set(paths.map((file) => (code && isAbsolute(file) ? code.pathOf(file) : file)))];
}

/** The paths and globs that match nothing in the code. None where git can't list the code. */
export async function unmatchedFiles({ workspace }: Session, plan: Plan, files: readonly string[]): Promise<string[]> {
  if (!workspace || files.length === 0) return [];
  const code = workspace.codeOf(plan);
  const absent = splitGlobs(files).included.filter((glob) => !workspace.file(cleanCodePath(glob), code.root).exists());
  const all = absent.length > 0 ? await code.changesIn({ kind: "all" }).catch(() => undefined) : undefined;
  return all ? absent.filter((glob) => !all.files.some(({ path }) => covers(glob, path))) : [];
}

export function unmatchedText(unmatched: readonly string[] = []): string | false {
  return (
    unmatched.length > 0 &&
    `No file matches ${clip(unmatched.join(", "), 300)}. Unless it is yet to be made, correct the lesson's files with update_doc.`
  );
}
