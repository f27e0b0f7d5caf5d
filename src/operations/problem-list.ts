import type { Problem } from "../domain/problems";
import { absolutePath, type Session } from "./session";
import { bullets, clip, count, truncate, type Truncated } from "./text-format";

export function listProblems(session: Session, problems: readonly Problem[], max = 5): Truncated<Problem> {
  return truncate(problems, max, (problem) => ({ ...problem, path: absolutePath(session, problem.path) }));
}

export function problemLine({ path, line, message, fix }: Problem): string {
  return `${path}:${line}: ${clip(message, 400)}. ${fix}.`;
}

/** For `VaultIndex.leftOut`. They are no project's problems, since a vault may have links that no plan needs. */
export function leftOutText(leftOut: Truncated<Problem>): string {
  const line = ({ path, message, fix }: Problem): string => `${path}: ${clip(message, 400)}. ${fix}.`;
  return leftOut.total === 0 ? "" : `Not read:\n${bullets(leftOut, line)}`;
}

export function problemsText(problems: Truncated<Problem>): string {
  if (problems.total === 0) return "";
  const heading = `${count(problems.total, "problem")} in the notes may affect this:`;
  return `${heading}\n${bullets(problems, problemLine, "validate_project")}`;
}
