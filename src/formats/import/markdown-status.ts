import { statusWords } from "../../domain/spellings";
import type { Status } from "../../domain/vocabulary";
import { readCheckbox } from "../outline/checkbox";
import { BUILT_IN } from "./languages/translator";
import { listMeaning, wordsOf } from "./list-names";

/** A bare "Review" is a step of the work, not its state. */
const STATUS_WORD =
  /^(?:done|completed?|finished|shipped|released|implemented|fixed|in.progress|wip|doing|started|blocked|on.hold|in.review|cancell?ed|dropped|won.?t.(?:do|fix)|deferred|draft|to.?do|planned|open|pending|backlog|not.started)$/;
const OTHER_WORDS: readonly [RegExp, Status][] = [
  [/shipped|released|implemented|fixed/, "done"],
  [/dropped/, "cancelled"],
  [/deferred/, "draft"],
  [/planned/, "todo"],
];

const MARKS: readonly [RegExp, Status][] = [
  [/[✅✔✓☑]|:(?:white|heavy)_check_mark:/u, "done"],
  [/^~~.*~~(?:$| [-–—(])/, "cancelled"],
  [/[🚧🔄]/u, "in-progress"],
];

/** One status word, whatever marks and dates stand around it. */
function wordedStatus(text: string): Status | undefined {
  const words = wordsOf(text);
  if (!STATUS_WORD.test(words) || /(?:^|\D)\d\d?%|\d\/\d+\)?\s+\p{L}/u.test(text)) return undefined;
  return statusWords.read(words) ?? OTHER_WORDS.find(([pattern]) => pattern.test(words))?.[1];
}

export const markedStatus = (text: string): Status | undefined => MARKS.find(([mark]) => mark.test(text))?.[1];

/** A status without the remarks after it, and in English. */
const leadingWords = (typed: string): string => BUILT_IN.value(typed.split(/[(（,，]| [-–—|·] /)[0]!);

/** What follows `Status:`, or stands in a table's status column. */
export function statedStatus(text: string): Status | undefined {
  const { box } = readCheckbox(text.trim().replaceAll("`", ""));
  return box ?? statusWords.read(text) ?? wordedStatus(leadingWords(text)) ?? markedStatus(text);
}

/** As in `DONE: Menu`, `[WIP] Menu`, `Menu (shipped 2026-01)` and `Phase 2: COMPLETE`. */
export function statusInTitle(title: string): Status | undefined {
  const prefix = /^\W*(?:\[([^\]]{1,20})\](?!\()|([A-Z ]{3,20}):)/.exec(title.slice(0, 40));
  const suffix = /.*(?:[([]|\s(?:[-–—]|--)\s|:\s(?=\P{Ll}+$))([^([]+)$/u.exec(title.slice(-40));
  return wordedStatus(suffix?.[1] ?? "") ?? wordedStatus(prefix?.[1] ?? prefix?.[2] ?? "");
}

/** The status of a heading that names a list, such as "Done" or "Up next". */
export function columnStatus(title: string): Status | undefined {
  return wordedStatus(title) ?? listMeaning(title)?.status;
}
