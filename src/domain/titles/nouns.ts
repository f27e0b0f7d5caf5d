import { baseVerbOf } from "./verbs";
import { wordSet } from "./word-set";

/** Parts of a product that are named after the command that they carry out: "Reset password form". */
export const isControl = wordSet(`
  action api button command confirmation dialog endpoint feature flow form icon link menu modal mode option page
  screen shortcut tab toggle wizard
`);

/** Nouns for an aspect of an activity or for its apparatus, which follow a verb used as a noun: "Test plan". */
const isListedAspect = wordSet(`
  agent agreement alert algorithm allowance analytics animation approach archive area artefact article artifact
  assistant attempt audit autocomplete autosave backlog backoff badge banner bar basics basket bed behavior behaviour
  bench board bot box brief bucket budget bundle cache cadence calendar campaign capacity card cart case catalog
  category center centre chain channel chart chat check checklist chip code comment community conflict console
  constraint context control convention cookie cost count coverage credential criteria cycle daemon date day deadline
  debt decision delay depth desk destination diff directory effect engine environment error event example extension
  failure farm fee feed feedback field finding fixture flag format forum framework freeze frequency functionality
  gallery gate goal graph grid guard guide guideline handbook harness health helper heuristic hint history hook hours
  hub inbox infrastructure insight instruction interface interval job key kiosk kit lab label lane language latency
  layer layout level library lifecycle limit line list location lock log logic loop manifest manual map matrix
  mechanics mechanism meeting metadata method metric middleware module name note notice notification number objective
  operation order outbox outcome output overview package pad pane panel party path pattern payload period permission
  phase pipeline plan playbook plugin point policy portal portfolio preference preset preview principle priority
  procedure process profile progress prompt protocol question queue quota range rate reason receipt registry reminder
  report request requirement result retry review ring roadmap room roster rota rubric rule runbook safety sample
  scenario schedule scheme scope score script semantics service session setting sheet sidebar signal site size sla
  slip slot snapshot sound source speed sprint stack stage standard star state station statistic stats status step
  storage strategy stream studio style stylesheet suite summary support survey switch syntax system tab table target
  team template threshold thumbnail ticket tier time timeline timeout tip token tool toolbar tooling track trail train
  tree trend type ui utility ux variant view volume wall wheel widget window workflow workshop workspace yard zone
`);

/** Nouns for what work is commonly done to, which follow a verb as its object: "Test login", "Export invoices". */
const isListedObject = wordSet(`
  accessibility account address app application appointment architecture attachment auth authentication avatar backend
  beta booking branch bug button candidate caterer certificate changelog checkout client cluster codebase color colour
  competitor component config contact container content copy currency customer dashboard data database dependency docs
  document documentation email employee equipment everything expense file flight font frontend furniture guest
  homepage hotel image invoice issue item landing lead login logo logout markdown material member message migration
  mockup navigation newsletter onboarding order parser part partner password patient payment performance photo
  photographer post product project query readme record refund repo repository response sale schema secret security
  server signup staff staging stakeholder student subscription supplier supply task text traffic transaction usage
  user vendor venue version video website wireframe
`);

/** Words in -ing that name a field or a thing more often than something being done. */
export const isNounInIng = wordSet(`
  advertising auditing baking billing blocking booking buying caching calling cleaning clearing closing consulting
  cooking covering cutting debugging dining dispatching drawing earning editing embedding encoding expiring filtering
  finishing following governing growing hiring holding hosting indexing learning lending licensing linting loading
  logging managing manufacturing marketing meeting messaging monitoring moving onboarding opening operating packaging
  packing painting parsing picking planning planting polling pricing printing processing provisioning publishing
  purchasing ranking rating reading receiving recording recruiting rendering repeating reporting returning rolling
  routing running saving scaling scanning scheduling scoring selling serving sharing shipping signing sorting spending
  starting streaming supporting teaching tracking training troubleshooting tuning viewing waiting washing wiring
`);

const isListedAdjective = wordSet(`
  abusive active additional annual available basic better big broken clear common correct current custom daily dark
  dead different duplicate empty existing expensive external extra failing final first flaky frequent full global
  hidden inactive incoming initial internal invalid large last late latest legacy local long main missing mobile
  monthly native nested new next nightly obsolete offline old open optional outdated outgoing overdue pending private
  proper public quarterly raw real real-time recent recurring relevant remaining remote sensitive short simple slow
  small stale suspicious third-party unknown unpaid unread unused upcoming valid weekly
`);

export function singular(word: string): string {
  if (!isPlural(word) || /(?:ics|news|series|sales|docs|settings)$/.test(word)) return word;
  return word
    .replace(/([^ov]|or)ies$/, "$1y")
    .replace(/(ss|x|tch|[nr]ch|sh|to)es$/, "$1")
    .replace(/([^s])s$/, "$1");
}

export function isPlural(word: string): boolean {
  return /[^sui']s$/.test(word);
}

export function isCommonObject(word: string): boolean {
  return isListedObject(singular(word));
}

/** A noun made from a verb or an adjective, naming a process, a quality or a device: "eviction", "scheduler". */
export function isAbstract(word: string): boolean {
  return (
    /^[a-z-]{3,}(?:ion|ment|ing|ity|ance|ence|ness|ency|ysis|er|or|ery|val)$/.test(word) &&
    !isCommonObject(word) &&
    !isListedAdjective(word)
  );
}

export function isAspect(word: string): boolean {
  const one = singular(word);
  return isListedAspect(one) || isListedAspect(word.replace(/s$/, "")) || isControl(one) || isAbstract(one);
}

export function isAdjective(word: string): boolean {
  return isListedAdjective(word) || (!word.endsWith("eed") && baseVerbOf(word, "ed") !== undefined);
}
