// What a passage wants, as far as its wording shows. Each list is of alternatives in a regular expression.

const anyOf = (list: string): string =>
  `\\b(?:${list
    .trim()
    .split(/\s*[|\n]\s*/)
    .join("|")})\\b`;

/** After an article, "store" or "switch" is a noun. */
const PROPOSAL = new RegExp(
  `(?<!\\b(?:the|an?|this|that|my|our) )${anyOf(`
    let'?s | let | instead | rather | switch | swap | replace | migrate | port | allow | just | skip | drop | disable
    turn off | stop | try | require | use | store | save | keep | why | what if | how about
    (?:should|can|could|do|did) (?:we|i) | (?:what|which|where|how) should`)}`,
  "i",
);

/** How something looks, and faults in how it looks. */
const APPEARANCE = new RegExp(
  anyOf(`
  padding | margins? | spacing | (?:mis)?align\\w* | cent(?:red?|ered) | colou?r(?:s|ed)? | fonts? | bold | italics? | underlined?
  red | green | blue | gr[ae]y | yellow | orange | shadows? | borders? | corners? | opacity | z-index | \\d+ ?px | pixels? (?:off|too)
  icons? | logos? | favicon | spinners? | skeleton | tooltips? | placeholder | hover\\w* | animat\\w+ | scrollbar | empty state
  cut off | clipped | overflows | stretched | squashed | blurry | flicker\\w* | wraps | ugly | cramped | looks? (?:off|odd|bad|weird)
  (?:small|narrow|wide|large) (?:screen|phone|window)s?`),
  "i",
);

/** Work on the text of the code, or on its repository. */
const HOUSEKEEPING = new RegExp(
  anyOf(`
  typos? | renam\\w+ | wording | reword | docstrings? | readme | changelog | release notes | unused | sort\\w*
  (?:write|add) (?:an? |some )?(?:\\w+ )?(?:test|comment)s? | (?:variable|function|better) names?
  (?:this|that|these|those) (?:file|function|method|class|comment|line|variable)s?`),
  "i",
);

/** Such as "payment page" and "due date column". */
const SCREEN_PART = new RegExp(
  `(?:\\b[\\w-]{1,30} ){1,2}${anyOf(`(?:page|screen|view|tab|panel|dialog|modal|form|field|list|table|column|row|card|chart|banner)s?
    (?:button|link|label|badge|icon|logo|image|menu|dropdown|header|heading|title|text|footer|bar|toggle)s?`)}`,
  "gi",
);

/** Someone who proposes or questions a way of doing things is more likely to touch a decision. */
export const isProposal = (text: string): boolean => PROPOSAL.test(text);

/** A chore names the things that it is about in passing. */
export const isChore = (text: string): boolean =>
  HOUSEKEEPING.test(text) || (APPEARANCE.test(text) && !isProposal(text));

/** Work on how a part of a screen looks is not about what the part is named after. */
export function withoutScreenParts(text: string): string {
  return APPEARANCE.test(text) ? text.replace(SCREEN_PART, "") : text;
}
