import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import { clip } from "../../operations/wording";

/** The first paragraph, which is the rule without its reason, and without the marks of links and emphasis. */
export function excerptOf({ note }: Requirement): string {
  const [rule = ""] = bodyOf(note)
    .trim()
    .slice(0, 400)
    .split(/\n\s*\n/, 1);
  return clip(rule.replace(/\[\[(?:[^\]|]*\|)?|\]\]|\*\*|`|^#+ /gm, ""), 200);
}
