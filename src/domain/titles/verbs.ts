import { wordSet } from "./word-set";

/** Verbs that hardly ever start the name of a thing. */
const isListedVerb = wordSet(`accept accommodate achieve acquire activate adapt add adjust adopt agree align allocate
  allow alter amend analyse analyze announce annotate append apply appoint approve arrange ask assemble assert assess
  assign attach attend augment authenticate automate avoid be begin bring broaden bump buy calculate calibrate choose
  clarify collect combine communicate compare compile compose compress conduct configure confirm connect consider
  consolidate construct consume continue convert create curate deactivate debounce decide declare decode decompose
  decouple decrease decrypt dedupe deduplicate define deliver demonstrate deprecate derive describe destroy detach
  detect determine develop diagnose disable disallow discover discuss dismiss distinguish distribute do don't downgrade
  eliminate embed emit employ enable encapsulate encode encourage encrypt enforce enhance enlarge enqueue enrich enrol
  enroll ensure enter erase establish evaluate evict examine exclude execute expand expire explain explore expose extend
  extract facilitate fetch figure find finish fix flatten forbid gather generate get give go handle harden hide hire
  identify ignore implement improve include incorporate increase inform initiate inject insert inspect instantiate
  integrate introduce invalidate investigate invoke isolate iterate keep learn let leverage locate look loosen maintain
  make manage migrate mitigate modify move negotiate notify observe obtain omit orchestrate overhaul paginate parse
  perform persist populate prepare prepend preserve prevent procure prohibit promote propagate propose protect prove
  provide prune publish put raise receive recommend reconcile recruit redact reduce refactor refine reject relax
  relocate remember remind remove rename renew renovate replace replicate require resolve respect respond restrict
  retain rethink retire retrieve revamp revert revise revisit revoke rewrite rework rotate seek sell send serve shorten
  show shrink simulate solve specify standardise streamline strengthen submit subscribe suggest suppress suspend take
  teach tell terminate think tidy tighten translate treat troubleshoot truncate try tune turn tweak understand unify
  uninstall use utilise validate verify widen wrap write honor honour cancel delete tackle coordinate delegate
  accelerate emulate escalate evolve expedite fulfil fulfill illustrate obfuscate offload onboard recover restructure
  salvage see squash unblock debug decommission deregister revive rectify cultivate excavate demolish redo interpret
  introspect hydrate memoize inline calm introduce assume convince educate engage invest manufacture nominate operate`);

/** Verbs that are nouns too, and whose object can be anything at all: "Build pipeline", but "Build login page". */
export const isWorkVerb = wordSet(`build update support test design review deploy install upgrade setup set change edit
  check run document research audit plan draft polish finalize complete clean cleanup split merge redesign rebuild
  benchmark port patch repair restore launch ship switch swap drop start stop define prototype scaffold wire hook
  address cover finish speed spin roll bootstrap provision instrument cut trim strip lower correct secure`);

/** Verbs that are nouns too, and whose object is data: "Export formats", but "Export invoices". */
export const isActionVerb = wordSet(`export import upload download sync display render load save print copy paste read
  reset refresh retry sort filter limit scan track monitor capture compute select pick invite register share submit
  open close clear toggle preview highlight redirect return reuse skip throttle transform trigger undo unlock lock purge
  flush pull push pass pay resize resume pause restart reload replay rollback prompt warn wait watch view visit browse
  measure mock stub seed store record archive attach block bundle catch collapse count disconnect dispatch emit fill
  forward hash join lint mark mask minify mount pin poll queue raise reorder rank scale sign stream surface tag bind
  boost call cap deny draw estimate flag grant guard hold ingest offer override paint pack present produce purchase
  refund rent repeat reserve reply scrape separate shut suspend transfer verify wipe write follow meet handle reach`);

/** Nouns that can be verbs. They give an order only when the words after them say so. */
export const isNounVerb = wordSet(`search order cache release log report list map model index format group label link
  email message process request route schedule access alert answer back backup balance bill book branch break charge
  chart code comment commit contact control credit default delay demo drag drive escape exit fail file flow focus fork
  form freeze gate help host input interview issue land layer lay leave match name note outline output package page
  phase place plant play plot plug point post price profile program proxy query quote rate scope score screen scroll
  shift ship signal sketch source stage state step structure study style survey tear theme time touch trace train type
  value version vote walk work zoom fall flesh kick iron rip sketch batch buffer compact double duplicate empty free
  slow aggregate animate lazy-load rate-limit double-check fine-tune cross-check smoke-test load-test unit-test`);

const looksLikeVerbButIsNot = wordSet(`size resize prize enterprise exercise franchise expertise premise promise noise
  rise sunrise wise otherwise merchandise cruise surprise precise concise paradise pairwise bitwise clockwise stepwise
  maize spotify shopify netlify amplify fastify vuetify browserify reprise entreprise prise mise remise analise devise
  relay resort rebook report research reserve resource return review release record repair request reset restore redo
  reprint recall recount refill replay retry refund reorder remark represent recharge recover remit detail default
  design debug decode depot deform delay preview preset prefix preorder pre-order pre-release prerelease preprint
  presort prepay unit autocomplete autosave autofill autoplay autoscale autofocus auto-save auto-complete repost`);

function isKnownVerb(word: string): boolean {
  return isListedVerb(word) || isWorkVerb(word) || isActionVerb(word) || isNounVerb(word);
}

/** A word that is a verb and nothing else, by the list or by its shape: "tokenize", "re-enable", "unhide". */
export function isPlainVerb(word: string): boolean {
  if (isListedVerb(word)) return true;
  if (isKnownVerb(word) || looksLikeVerbButIsNot(word)) return false;
  if (/^[a-z-]{3,}(?:ize|ise|ify|yze)$/.test(word)) return true;
  const stem = /^(?:re|un|de|pre|auto)-?([a-z]{3,})$/.exec(word)?.[1] ?? /^([a-z]+)\/[a-z/]+$/.exec(word)?.[1];
  return isListedVerb(stem);
}

/** A noun too, and as often a verb, such as "export" or "re-index". */
export function isTwoWayVerb(word: string): boolean {
  const stem = /^(?:re|un|auto)-?([a-z]{3,})$/.exec(word)?.[1];
  return (
    isWorkVerb(word) ||
    isActionVerb(word) ||
    (!!stem && !isKnownVerb(word) && !looksLikeVerbButIsNot(word) && isKnownVerb(stem))
  );
}

export function isVerb(word: string | undefined): boolean {
  return word !== undefined && (isKnownVerb(word) || isPlainVerb(word) || isTwoWayVerb(word));
}

/** The verb of which `word` is the form with this ending: "add" for "adding", "copy" for "copies". */
export function verbBehind(word: string, ending: "ing" | "ed" | "s"): string | undefined {
  if (!word.endsWith(ending)) return undefined;
  const stem = word.slice(0, -ending.length);
  const spellings =
    ending === "s"
      ? [stem, stem.replace(/(s|x|z|ch|sh|o)e$/, "$1"), stem.replace(/ie$/, "y")]
      : [`${stem}e`, stem, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")];
  return spellings.find(isVerb);
}
