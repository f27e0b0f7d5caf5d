// What a passage wants, as far as its wording shows. Each list is of alternatives in a regular expression.

function anyOf(list: string, before = ""): RegExp {
  const alternatives = list.trim().split(/\s*[|\n]\s*/);
  return new RegExp(`${before}\\b(?:${alternatives.join("|")})\\b`, "i");
}

/** After an article, "store" or "switch" is a noun. */
const NOT_AFTER_ARTICLE = "(?:^\\W*|\\b(?!(?:the|an?|this|that|my|our) )\\w+\\W+)";

const CUES = {
  /** Proposes or questions a way of doing things. */
  proposal: anyOf(
    `let'?s | instead | rather | switch | swap | replace | migrate | port | mov(?:e|ing) (?:\\w+ ){0,3}?(?:in)?to | rewrite
    allow | just | skip | drop | disable | enable | turn o(?:ff|n) | stop | try | require | use | store | save | keep | send
    install | set up | what if | (?:how|what) about | (?:should|can|could|do|did) (?:we|i) | (?:what|which|where|how) should`,
    NOT_AFTER_ARTICLE,
  ),
  /** Says for whom, when or why something holds, as a rule does. */
  policy: anyOf(`
    directly | straight | automatically | auto | silently | any(?:one|body|where)? | every(?:one|body)? | all | even
    without | own | only | always | forever | whole | whenever | anyway | for now | so (?:that|we|it|they) | to save`),
  /** A size, a duration or a limit. */
  amount: anyOf(`
    \\d+ ?(?:[kmg]b|ms|s|h|(?:sec|min|hour|day|week|month|year|euro|dollar|percent)\\w*) | \\d+(?=%) | to \\d+
    (?:an?|one|two|three|four|five|six|ten|per|every|each) (?:second|minute|hour|day|week|month|year)s?
    forever | at most | at least | up to | limit\\w* | max\\w* | raise | bump | extend | increase | how (?:long|many|much)
    daily | hourly | weekly | monthly | instantly`),
  /** Something does not work. */
  trouble: anyOf(`
    fail\\w* | \\w*error | \\w+exception | crash\\w* | hangs? | stuck | broken? | flak\\w+ | slow | wrong | empty | blank | why
    keeps | won'?t | can'?t | cannot | doesn'?t | isn'?t | not | never | nothing | dies | but | says | forever | times? out
    missing | again | still`),
  /** Asks for one more thing of an ordinary kind: "add a ...", "let sellers ...", "the list needs ...". */
  addition: anyOf(`
    ^(?:(?:please|can you|could you) )?(?:add an?|show|let (?!any|every)\\w+) | needs? | wants? | should(?! (?:we|i)\\b)`),
  screenPart: anyOf(`
    pages? | screens? | views? | tabs? | panels? | dialogs? | modals? | forms? | fields? | lists? | tables? | columns? | rows?
    cards? | charts? | banners? | buttons? | links? | labels? | badges? | icons? | logos? | menus? | dropdowns? | headers?
    headings? | titles? | footers? | bars? | toggles? | filters? | sidebars? | dashboards? | box | sections? | pickers?`),
  /** How something looks or is arranged. */
  appearance: anyOf(`
    padding | margins? | spacing | (?:mis)?align\\w* | lined? up | cent(?:red?|ered) | colou?r(?:s|ed)? | fonts? | bold
    italics? | underlined? | red | green | blue | gr[ae]y | yellow | orange | shadows? | borders? | corners? | opacity
    z-index | \\d+ ?px | pixels? (?:off|too) | icons? | logos? | favicon | spinners? | skeleton | tooltips? | placeholder
    hover\\w* | animat\\w+ | scrollbar | empty state | cut off | clipped | overflows | stretched | squashed | blurry
    flicker\\w* | wraps | ugly | cramped | looks? (?:off|odd|bad|weird) | (?:small|narrow|wide|large) (?:screen|phone|window)s?
    too (?:tall|wide|narrow|small|big|loud) | bigger | sticky | highlight\\w* | illustrations? | legend | zoom\\w* | drag\\w*
    sort\\w* | reorder | filter\\w* | group\\w* | alphabetical\\w* | (?:newest|oldest) first | shortcuts? | focus | heading
    display\\w*`),
  /** Work on the text of the code, or on its docs. */
  housekeeping: anyOf(`
    typos? | renam\\w+ | wording | reword | docstrings? | readme | changelog | release notes | unused | dead code
    refactor\\w* | tidy | clean up | extract | split | explain | summari[sz]e | readable | document | docs | help text | todos?
    (?:write|add) (?:an? |some )?(?:\\w+ )?(?:test|spec|comment)s? | (?:variable|function|better) names?
    (?:this|that|these|those) (?:file|function|method|class|comment|line|variable|component|loop)s?`),
};

export type Cue = keyof typeof CUES;

export function cuesIn(text: string): ReadonlySet<Cue> {
  return new Set((Object.keys(CUES) as Cue[]).filter((cue) => CUES[cue].test(text)));
}
