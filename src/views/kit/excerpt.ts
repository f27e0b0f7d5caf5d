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
