import { digest } from "../domain/ids";
import { Refusal } from "../domain/refusal";
import { verbatim } from "./text-format";

const MAX_QUOTED_CHARS = 20_000;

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
  // Part of a text, with the revision of all of it, would invite a replacement that loses the rest.
  if (current.length > MAX_QUOTED_CHARS)
    throw new Refusal("stale", reason, { fix: "Read it again, all of it, or use append." });
  throw new Refusal("stale", reason, {
    fix: `Work your change into the current text, and pass revision "${now}"; or use append.\n\n${verbatim(current.trim())}`,
  });
}
