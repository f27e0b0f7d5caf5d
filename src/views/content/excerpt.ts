import type { Inherited } from "../../domain/inheritance";
import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import { descriptionIn } from "../../notes/log";
import { clip } from "../../operations/text-format";

/** The first paragraph, such as a rule without its reason. Headings and the marks of links and emphasis are left out. */
export function excerptOf({ note }: Item): string {
  const text = descriptionIn(bodyOf(note)).trim().slice(0, 600);
  const [first = ""] = (text.replace(/^#+ .*/gm, "").trim() || text).split(/\n\s*\n/, 1);
  return clip(first.replace(/\[\[(?:[^\]|]*\|)?|\]\]|\*\*|`|^#+ /gm, ""), 200);
}

/** What an override does to a requirement at one place, if anything. */
function replacedText({ replacedBy, exceptions }: Inherited): string | undefined {
  if (replacedBy) return `Replaced here by ${replacedBy.title}`;
  return (
    exceptions.map(({ title, note }) => `Replaced for ${note.files.join(", ")} by ${title}.`).join(" ") || undefined
  );
}

/** The start of its text, after what replaces it for some files. A rule that is wholly replaced shows only that. */
export function requirementExcerpt(inherited: Inherited): string {
  return [replacedText(inherited), !inherited.replacedBy && excerptOf(inherited.requirement)].filter(Boolean).join(" ");
}
