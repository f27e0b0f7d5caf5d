import { verbBehind } from "./verbs";
import { wordSet } from "./word-set";

/** Nouns for an aspect of an activity or for its apparatus, which follow a verb used as a noun: "Test plan". */
const isListedAspect = wordSet(`pipeline harness queue wizard limit format note token inbox notification history result
  system flow workflow process policy strategy plan schedule status log report summary tool tooling script step stage
  job task rule option setting preference mode type template channel checklist guide guideline criteria coverage suite
  case data fixture environment infrastructure framework matrix artifact artefact cache output time speed size quota
  progress indicator state error failure request ticket team desk portal center centre hub window frequency interval
  cadence cycle path target trail engine service agent server mechanism logic library kit principle pattern language
  phase period level tier order count counter number code key link list sheet board panel bar pane area zone point
  button dialog modal menu form page screen view icon command endpoint api ui ux shortcut action handler hook event
  banner badge prompt message reminder alert email conflict preview metric statistic stats analytics performance
  capacity budget cost fee price date deadline permission control behavior behaviour feature functionality support
  module component layer utility interface protocol procedure method algorithm scheme schema model profile preset layout
  style lifecycle dashboard widget runner chat hours rota roster bot article finding question decision doc spec
  requirement brief meeting session feedback comment check review test audit approach overview standard convention
  threshold timeout delay latency retry backoff safety security reliability quality accuracy health recovery lock
  storage bucket folder directory location destination source scope range depth version receipt slip label station
  line pad site lab bed bench plant yard room party day campaign program programme window flag switch mechanism
  balance gate slot timeline roadmap calendar tracker feed stream screen sprint debt freeze notice offer card`);

const isPersonOrRecord = wordSet(`user customer order member folder number partner supplier driver player teacher worker
  paper letter offer answer header footer chapter container cluster server computer printer visitor vendor author sensor
  error transaction application subscription question collection location position session payment document comment
  attachment appointment shipment statement assignment element department reservation prescription donation
  organization organisation connection function documentation description setting booking listing rating string`);

/** Words in -ing that name a field or a thing more often than something being done. */
export const isNounInIng = wordSet(`billing logging monitoring testing routing caching pricing shipping onboarding
  reporting scheduling tracking messaging marketing training booking licensing hosting indexing streaming sharing
  filtering sorting rendering parsing processing planning printing packaging ranking rating scoring recording reading
  learning landing listing mailing meeting operating ordering parking picking packing purchasing recruiting hiring
  running rolling moving loading waiting working opening closing starting pending signing scaling mapping matching
  modeling modelling coding encoding drawing editing embedding publishing provisioning queuing polling styling theming
  tagging teaching timing tracing typing versioning viewing voting cleaning debugging formatting grouping linting
  manufacturing naming paging profiling programming receiving returning scanning scrolling selling staging trading
  blocking breaking calling charging driving dispatching expiring failing following holding labeling labelling leading
  painting planting playing repeating saving wiring troubleshooting alerting auditing batching clearing lighting`);

const isListedAdjective =
  wordSet(`new old stale slow legacy empty dark invalid duplicate unused obsolete large small big
  long short existing missing remaining incoming outgoing pending failing current initial basic final proper custom
  broken flaky dead raw latest recent full main external internal local remote public private nested daily weekly
  monthly nightly overdue inactive active unread unknown unpaid expensive sensitive frequent common extra additional
  different real simple better offline mobile native global optional outdated late low high hidden top first last next`);

export function singular(word: string): string {
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh)es$/, "$1")
    .replace(/([^su])s$/, "$1");
}

export function isPlural(word: string): boolean {
  return /[^sui']s$/.test(word) || word === "people" || word === "children";
}

export function isAspect(word: string): boolean {
  return isListedAspect(word) || isListedAspect(singular(word)) || isListedAspect(word.slice(0, -1));
}

/** A noun made from a verb or an adjective, naming a process, a quality or a device: "eviction", "scheduler". */
export function isAbstract(word: string): boolean {
  return (
    /^[a-z-]{3,}(?:ion|ment|ing|ity|ance|ence|ness|ency|ysis|er|or|ery|val)$/.test(word) && !isPersonOrRecord(word)
  );
}

export function isAdjective(word: string): boolean {
  return isListedAdjective(word) || (!word.endsWith("eed") && verbBehind(word, "ed") !== undefined);
}
