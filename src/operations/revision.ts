import { digest } from "../domain/ids";
import { Refusal } from "../domain/refusal";

export function revisionOf(text: string): string {
  return digest(text.replaceAll("\r\n", "\n").trim());
}

/** Replacing a text needs the revision that the caller read, unless there is nothing to lose. */
export function requireRevision(current: string, revision: string | undefined): void {
  const now = revisionOf(current);
  if (revision === now || current.trim() === "") return;
  const reason = revision
    ? "The text was edited since you read it."
    : "Replacing text needs the revision that you read.";
  throw new Refusal(
    `${reason} Work your change into the current text, and pass revision "${now}"; or use append.\n\n${current.trim()}`,
  );
}
