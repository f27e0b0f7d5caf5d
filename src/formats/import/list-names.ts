import type { Status } from "../../domain/vocabulary";
import { BUILT_IN } from "./languages/translator";

/** What the name of a roadmap's section or a board's lane says about the items in it. */
export interface ListMeaning {
  readonly status: Status;
  /** Of two lists of open work, the one with the lower rank is worked first. */
  readonly rank: number;
}

export const USUAL_RANK = 3;

/** Words that may stand around a list's name, as in "What we have shipped so far" or "Planned features". */
const FILLER =
  /\b(?:what s|what (?:is|we re|we ve|we have|we)|so far|to date|for now|already|recently|previously|currently|(?:work|items?|tasks?|features?|enhancements?|improvements?|milestones?|things|list|column|stuff)(?! on))\b/g;
const PERIOD = / (?:(?:this|last|next) (?:week|month|quarter|year|sprint|release)|today|yesterday|in(?: [vq])?|v|q)$/;

const LISTS: readonly [names: string, Status, rank?: number][] = [
  [
    "(?:out of|not in|outside(?: the| of)?) scope|non ?goals|not (?:planned|doing|needed)|(?:won ?t|will not) (?:do|fix|have|build|implement)|cancell?ed|rejected|dropped|abandoned|declined|discarded|scrapped|obsolete|descoped|withdrawn|trash",
    "cancelled",
  ],
  [
    "done|completed?|finished|shipped|released|delivered|implemented|launched|deployed|merged|closed|resolved|fixed|published|accomplished|achieved|built|archived?|(?:what )?works(?: today| now)?|(?:previous|past|earlier) (?:releases|versions|milestones)|release history|(?:current|existing) (?:features|capabilities)|(?:completed|finished) .*",
    "done",
  ],
  ["in progress|wip|doing|started|ongoing|underway|in (?:development|dev|flight|the works)|working on", "in-progress"],
  [
    "(?:in|under|needs|awaiting|for|to|ready for|ready to|pending|waiting for) (?:code )?(?:review|testing|test|qa|approval|verify|merge)",
    "in-review",
  ],
  ["blocked|on hold|waiting(?: for| on)?|paused|stuck", "blocked"],
  [
    "ideas?|(?:future|other) ideas|someday(?: maybe)?|maybe(?: later)?|icebox|wish(?: ?list)?|deferred|postponed|parked|parking lot|shelved|not now|under consideration|drafts?",
    "draft",
  ],
  ["now|today|urgent|current|(?:current )?focus|current (?:sprint|priorities)|this (?:week|sprint)", "todo", 0],
  [
    "(?:up |coming )?next(?: up| steps)?|ready(?: to start| for dev(?:elopment)?)?|tomorrow|short term|near term",
    "todo",
    1,
  ],
  ["to ?dos?|planned|open|pending|not started|remaining|upcoming|(?:in )?queue|queued", "todo", 2],
  ["next (?:week|sprint|month)|(?:coming )?soon", "todo", 3],
  ["(?:product )?backlog|inbox|later|future|long term", "todo", 4],
];
const PATTERNS = LISTS.map(([names, status, rank = USUAL_RANK]) => ({
  pattern: new RegExp(`^(?:${names})$`),
  meaning: { status, rank },
}));

export const wordsOf = (text: string): string => (text.toLowerCase().match(/\p{L}+/gu) ?? []).join(" ");

/** Only for a name that is nothing but a list's: "Shipped so far" is one, and "Shipped orders page" is not. */
export function listMeaning(name: string): ListMeaning | undefined {
  if (name.length > 80 || /(?:^|\D)\d\d?%|\d\/\d+\)?\s+\p{L}/u.test(name)) return undefined;
  const words = wordsOf(BUILT_IN.value(name));
  const bare = wordsOf(words.replace(FILLER, ""));
  const meaningOf = (spelling: string) => PATTERNS.find(({ pattern }) => pattern.test(spelling))?.meaning;
  return meaningOf(words) ?? meaningOf(bare) ?? meaningOf(bare.replace(PERIOD, ""));
}
