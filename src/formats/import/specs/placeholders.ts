import { partsIn, readParts, titleOf } from "./parts";

/** What the tools' templates put in brackets. A path such as `app/[name]/` and a link are not among them. */
const TEMPLATE_WORDS =
  /(?:^|[^/\w\]])\[(?:language|framework|endpoint(?:\/feature)?|user journey|Entity\d?|Service|Brief Title|Project Name|FEATURE(?: NAME)?|DATE|###-feature-name|(?:PROJECT|PRINCIPLE|SECTION|GOVERNANCE)_\w+|(?:Brief|Requirement|One-line) description[^\]]*|[^\],]{1,40}, e\.g\., [^\]]*)\](?![(/])/;
const ANY_BLANK = /\[[^\]]*\](?!\()|\{\{[^}]*\}\}|\bTBD\b/g;

/** Whether a task's or a rule's words, without its id, are still those of a template. */
export function isPlaceholder(words: string): boolean {
  return TEMPLATE_WORDS.test(words.replace(/`[^`]*`/g, "")) || !/[\p{L}\p{N}]/u.test(words.replace(ANY_BLANK, ""));
}

const MANY_BLANKS = 5;

/** Its title is a blank, and so is much else. Such a file's sample tasks read like real ones. */
export function isUnfilledTemplate(text: string): boolean {
  if (!/^# .*(?:\[|\{\{)/m.test(text)) return false;
  const file = readParts(text);
  const hasBlank = ({ text: line }: { text: string }): boolean => TEMPLATE_WORDS.test(line) || /\{\{\w+\}\}/.test(line);
  const title = titleOf(file);
  return title !== undefined && hasBlank(title) && partsIn(file).filter(hasBlank).length >= MANY_BLANKS;
}

export const PLACEHOLDER_REMARK = "Is a template's placeholder, so it stays text";
