import type { Inherited } from "../../domain/inheritance";
import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import { descriptionIn } from "../../notes/log";
import { clip } from "../../operations/text-format";

/** A note's first paragraph as plain text, without headings or the markup of links and emphasis. */
export function excerptOf({ note }: Item): string {
  const text = descriptionIn(bodyOf(note)).trim().slice(0, 600);
  const [first = ""] = (text.replace(/^#+ .*/gm, "").trim() || text).split(/\n\s*\n/, 1);
  return clip(first.replace(/\[\[(?:[^\]|]*\|)?|\]\]|\*\*|`|^#+ /gm, ""), 200);
}

/** Says which requirements replace this one here, if any. */
function replacedText({ replacedBy, exceptions }: Inherited): string | undefined {
  if (replacedBy) return `Replaced here by ${replacedBy.title}`;
  return (
    exceptions.map(({ title, note }) => `Replaced for ${note.files.join(", ")} by ${title}.`).join(" ") || undefined
  );
}

/** A requirement's excerpt, after a note on what replaces it. If it is wholly replaced, only that note. */
export function requirementExcerpt(inherited: Inherited): string {
  return [replacedText(inherited), !inherited.replacedBy && excerptOf(inherited.requirement)].filter(Boolean).join(" ");
}
