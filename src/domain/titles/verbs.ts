import { wordSet } from "./word-set";

/** Verbs that hardly ever start the name of a thing. */
const isListedVerb = wordSet(`
  abort accelerate accept accommodate accrue accumulate achieve acknowledge acquire activate adapt add adjust
  administer adopt agree align allocate allow alter amend analyze annotate announce anticipate append apply appoint
  approve arrange articulate ask assemble assert assess assign assist assume assure attach attend attract augment
  authenticate authorise automate avoid await backfill bake be begin bolster borrow brainstorm bring broaden bump buy
  calculate calibrate cease chase choose circulate coalesce collect combine commence communicate compare compensate
  compress concatenate conceal concentrate condense conduct configure confine consider consolidate constrain construct
  consult consume contain continue contribute convene converge convert convince cook correlate create cultivate curate
  darken deactivate deallocate debounce decide declare declutter decode decommission decompose decouple decrease
  decrypt dedicate deduct dedupe deduplicate deepen defend defer define deflake deliver demolish demonstrate deny
  depict deprecate derive describe designate destroy detach detect deter determine develop devise diagnose
  differentiate disable disallow discard disclose discontinue discuss disentangle dismantle dismiss dispose
  distinguish distribute divide do dogfood don't drain earn ease educate elaborate elevate eliminate embrace emit
  employ empower emulate enable encapsulate encode encourage encrypt endorse enforce engage enhance enlarge enlist
  enqueue enrich enrol enroll ensure enter entice enumerate equip erase escalate establish evaluate evict evolve
  examine excavate exclude execute exempt expand expedite expel expire explain exploit explore expose extend extract
  facilitate figure find finish fix flatten flip forbid forget formulate fulfil fulfill furnish gather generate get
  give govern grab grow handle harden hide hire hoist honor honour hydrate ignore illustrate imitate implement impose
  improve include incorporate increase indicate induce infer inform inherit initiate inject inquire inspect
  instantiate instruct insulate insure integrate intercept interpolate interpret interrogate introduce introspect
  invalidate invert invest investigate invoke involve irrigate isolate iterate keep kickstart kill learn lend lengthen
  lessen let let's leverage liaise lighten listen locate loosen maintain make manage measure mend migrate mimic
  minimise mitigate motivate navigate negotiate nominate obey obfuscate observe obtain officiate offload omit operate
  orchestrate outsource overhaul overwrite paginate perform persist persuade pinpoint populate predefine predict
  prefer prefill prepare prepend prepopulate preserve presume prevent procure prohibit promote proofread propagate
  propel propose protect prove provide prune publish pursue put raise rearrange reassess reassure recalculate receive
  reclaim recommend recompute reconcile reconsider recover recreate recruit redact redeem reduce refactor refine
  reflect refurbish refuse regulate rehearse rehome reimagine reimburse reinforce reinstate reinvent reject relate
  relax relocate remediate remember remind remove renew renovate repaint rephrase replace replicate reproduce
  repurpose require reschedule resolve respect respond restrict restructure resurrect retain rethink retire retrieve
  retrofit revalidate revamp reveal revert revise revisit revive revoke reword rework rewrite rotate salvage
  sanity-check satisfy scrub see seek sell serve settle sharpen shave shorten show shrink simulate soften solve speak
  spend squash steer stitch straighten streamline strengthen suggest suppress surround suspend sustain sweep tackle
  tailor take talk tame teach tell terminate think tidy tighten tolerate translate transmit transpile transpose treat
  troubleshoot truncate try tune tweak unblock understand undertake unify unpin untangle unveil upsert use validate
  vet visualise wash weigh widen withdraw wrap write
`);

/** Words that are nearly always verbs, but sometimes name a control or a step: "Delete button". */
const isNearlyAlwaysVerb = wordSet(`
  analyse cancel compile compose confirm connect delete disconnect discover downgrade embed fetch go insert look move
  parse rename send submit subscribe turn uninstall unsubscribe
`);

const isMostlyVerb = wordSet(`
  boost browse build catch change check clean clear close collapse complete compute coordinate correct debug deploy
  display download draw drop edit fill flush highlight ingest init install invite load lower meet onboard pause pick polish
  print produce provision purge rebuild redesign redirect redo refresh reload render reorder reserve reset resize
  restart restore retry reuse run save scaffold scrape select separate set setup ship shut skip spin start stop strip
  swap sync throttle trim undo unlock update upgrade upload visit warn wipe
`);

const isEvenlyVerb = wordSet(`
  address aggregate allowlist animate archive audit backport benchmark bind blacklist block book bootstrap broadcast
  bundle cache call cap capture cleanup contact copy count cover crawl cross-check cut delegate design dispatch
  document double-check draft estimate export filter fine-tune flag flesh follow forward grant guard hand harvest hash
  hold hook import inline instrument iron join kick launch lay lazy-load lift limit lint lock log manufacture mark
  mask merge mock monitor mount mute offer open outline override pack paint pass paste patch pay permit pin plan plant
  poll port present preview process prompt prototype pull purchase push rank rate-limit reach read rebase record
  refund register rent repair repeat replay reply research resume return review rip roll rollback scale scan schedule
  secure seed share sign sketch smoke-test sort speed spike split stash store stub support surface switch tear test
  toggle track train transfer transform triage trigger unit-test view wait watch whitelist wire
`);

const isMostlyNoun = wordSet(`
  alert answer backup batch bill buffer catalog charge commit duplicate email fail feed fork format gate group host
  index interview label link list map model order package profile proxy query queue quote rate release report request
  route scope score search stream study style survey tag trace type water
`);

const isNearlyAlwaysNoun = wordSet(`
  access author back balance branch break chart click code comment compact control credit default delay demo double
  drag drill drive empty escape exit fall file film flow focus forecast form free freeze help input inventory issue
  land layer leave match message name note opt output page phase pitch place play plot plug point post price program
  screen scroll shift signal slow source stage state step structure tap theme time touch value vote walk work zoom
`);

/** Verbs whose object may be a page, a tool or a process, so that such a head does not make the title a thing. */
export const actsOnAnything = wordSet(`
  audit benchmark build change check clean complete debug deploy design display document draft drop install launch
  limit merge monitor outline plan polish prototype rebuild redesign render research review run scaffold schedule set
  setup ship sketch start stop support swap test track update upgrade write
`);

const looksLikeVerbButIsNot = wordSet(`
  amplify auto-complete auto-save autocomplete autofill autofocus autoformat autolink autoplay autosave autoscale
  bitwise browserify clockwise concise cruise deform delight depot derate detail detour enterprise entreprise exercise
  expertise fastify franchise merchandise netlify otherwise oversize pairwise paradise pre-order pre-release precise
  prefix premise preorder preprint prerelease preset preview promise recall recap recharge recount refill relay remark
  remise repost represent reprint reprise resort resource retail shopify spotify stepwise sunrise surprise tortoise
  turquoise unfollow vuetify
`);

function listedScore(word: string | undefined): number | undefined {
  if (isListedVerb(word)) return Infinity;
  if (isNearlyAlwaysVerb(word)) return 3;
  if (isMostlyVerb(word)) return 2;
  if (isEvenlyVerb(word)) return 1;
  if (isMostlyNoun(word)) return -1;
  return isNearlyAlwaysNoun(word) ? -3 : undefined;
}

/**
 * How likely a word at the start of a title is to be a verb: from -3 ("file") to infinity ("implement").
 * Words outside the lists are known by their shape: "tokenize", "re-enable", "add/remove". Nothing if it is no verb.
 */
export function verbScore(word: string): number | undefined {
  const listed = listedScore(word);
  if (listed !== undefined || looksLikeVerbButIsNot(word)) return listed;
  if (/^[a-z]{3,}(?:ize|ise|ify|yze)$/.test(word) && !/(?:size|wise)$/.test(word)) return Infinity;
  const joined = /^([a-z]+)\/[a-z/]+$/.exec(word)?.[1];
  if (joined) return listedScore(joined) === Infinity ? Infinity : undefined;
  const [, prefix, stem] = /^(re|un|de|pre|auto)-?([a-z]{3,})$/.exec(word) ?? [];
  const ofStem = listedScore(stem);
  if (ofStem === undefined) return undefined;
  return prefix === "pre" || prefix === "auto" ? (ofStem === Infinity ? 3 : -1) : Math.max(ofStem, 2);
}

export function isVerb(word: string | undefined): boolean {
  return word !== undefined && verbScore(word) !== undefined;
}

export function isPlainVerb(word: string | undefined): boolean {
  return word !== undefined && verbScore(word) === Infinity;
}

/** The verb of which `word` is the form with this ending: "add" for "adding", "copy" for "copies". */
export function baseVerbOf(word: string, ending: "ing" | "ed" | "s"): string | undefined {
  if (!word.endsWith(ending)) return undefined;
  const stem = word.slice(0, -ending.length);
  const spellings =
    ending === "s"
      ? [stem, stem.replace(/(s|x|z|ch|sh|o)e$/, "$1"), stem.replace(/ie$/, "y")]
      : [`${stem}e`, stem, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")];
  return spellings.find(isVerb);
}
