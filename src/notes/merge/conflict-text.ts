import type { WeakeningReport } from "../../domain/checks/weakenings";
import { indentConflictExamples } from "../conflicts";
import { fenceFor } from "../markdown/fence";
import type { Conflict } from "./conflict";

const SHORT_CHARS = 80;

/** One line, which names both sides as far as they fit. */
export function conflictSummary(conflict: Conflict): string {
  switch (conflict.kind) {
    case "text":
      return `Both sides changed the same text. It now reads ${quoted(conflict.kept)}, and the other side had ${quoted(conflict.other)}.`;
    case "property":
      return `Both sides changed ${conflict.key}. It is now ${quoted(conflict.kept)}, and the other side had ${quoted(conflict.other)}.`;
    case "deleted":
      return "One side deleted it, and the other changed it. It was kept.";
    case "needed":
      return `One side deleted it, and on the other it is needed by ${quotedList(conflict.by)}. It was kept.`;
    case "copy":
      return `Both sides changed this file. The other side's version is ${conflict.path}.`;
    case "loop":
      return `The two sides' changes made a loop of ${quotedList(conflict.loop)}. So "${conflict.dropped}" was taken out of its ${conflict.key}.`;
    case "proposal":
      return `One side rejected it, but the other accepted it, so the check is now gone or weaker, as proposed: ${quotedList([...conflict.weakens, ...conflict.changes])}. To bring it back, answer "Restore the check", or put it back by hand.`;
    case "check":
      return `The two sides' changes together weaken a check. ${conflict.weakening}.${conflict.isKeptActive ? " So the requirement was kept active." : ""}`;
  }
}

/** Markdown, with both sides in full. */
export function conflictDetails(conflict: Conflict): string {
  const summary = conflictSummary(conflict);
  if (conflict.kind === "proposal") return acceptedProposalText(conflict);
  if (conflict.kind !== "text" && conflict.kind !== "property") return summary;
  const { kept, other } = conflict;
  if (conflict.kind === "property" && isShort(kept) && isShort(other)) return summary;
  const what = conflict.kind === "text" ? "the same text" : conflict.key;
  const rest = other.trim() ? `The other side had:\n\n${fenced(other)}` : "The other side removed it.";
  return indentConflictExamples(`Both sides changed ${what}. This was kept:\n\n${fenced(kept)}\n\n${rest}`);
}

function acceptedProposalText({ weakens, changes }: WeakeningReport): string {
  const values = changes.length > 0 ? ` These are the old and new values:\n\n${fenced(changes.join("\n"))}` : "";
  return `One side rejected this proposal, but the other accepted it, so all of this has happened:\n\n${fenced(weakens.join("\n"))}\n\nTo restore a check, put it back as it was.${values}`;
}

const isShort = (text: string): boolean => text.length <= SHORT_CHARS && !/[\n`<%]|\[\[/.test(text);

function quoted(text: string): string {
  const line = [
    ...text
      .slice(0, 10 * SHORT_CHARS)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  if (line.length === 0) return "nothing";
  return `"${line.slice(0, SHORT_CHARS).join("")}${line.length > SHORT_CHARS ? "…" : ""}"`;
}

function quotedList(titles: readonly string[]): string {
  const more = titles.length > 5 ? ` and ${titles.length - 5} more` : "";
  return titles.slice(0, 5).map(quoted).join(", ") + more;
}

/** In a code block, a quoted box doesn't count as a criterion, nor a quoted heading as the log. */
function fenced(text: string): string {
  const fence = fenceFor(text);
  return `${fence}\n${text.replace(/\n+$/, "")}\n${fence}`;
}
