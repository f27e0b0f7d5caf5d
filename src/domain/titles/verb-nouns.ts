import { verbLeaning } from "./verbs";
import { wordSet } from "./word-set";

/** Verbs that only say that the thing should come to be, so that the thing alone is the title. */
const addsNothing = wordSet(`
  able add allow be bring build complete conduct construct create define develop do enable ensure establish figure
  finish get give go have hook implement include introduce keep let let's look make need offer perform provide put
  rebuild run scaffold see set setup take use want wire work write
`);

const IRREGULAR = `remove:removal approve:approval retrieve:retrieval renew:renewal expire:expiry improve:improvements
  enhance:enhancements configure:configuration analyze:analysis analyse:analysis delete:deletion cancel:cancellation
  show:display replace:replacement manage:management assign:assignment enforce:enforcement deploy:deployment
  install:installation document:documentation reduce:reduction resolve:resolution convert:conversion submit:submission
  confirm:confirmation buy:purchase pay:payment send:delivery deliver:delivery receive:receipt clean:cleanup
  compare:comparison prepare:preparation persist:persistence register:registration subscribe:subscription choose:choice
  decide:decision explore:exploration extend:extension maintain:maintenance recover:recovery store:storage fail:failure
  log:logging cache:caching process:processing track:tracking monitor:monitoring book:booking return:response
  fix:fix rewrite:rewrite increase:increase overhaul:overhaul revamp:revamp apply:application notify:notification
  print:printing render:rendering sort:sorting filter:filtering time:timeout align:alignment adjust:adjustment save:saving
  exclude:exclusion expand:expansion expose:exposure refine:refinement close:closing load:loading`;

function gerund(verb: string): string {
  return `${verb.replace(/^([^aeiou]*[aeiou])([bdgmnpt])$/, "$1$2$2").replace(/([^e])e$/, "$1")}ing`;
}

/** The noun for what a verb does: "validation", "removal", "export". Empty if the verb adds nothing to its object. */
export function nounFor(verb: string): string {
  if (addsNothing(verb) || !/^[a-z-]+$/.test(verb)) return "";
  const irregular = new RegExp(`(?:^|\\s)${verb}:(\\w+)`).exec(IRREGULAR)?.[1];
  if (irregular) return irregular;
  const leaning = verbLeaning(verb) ?? Infinity;
  if (leaning < 3) return verb;
  const derived = verb
    .replace(/ate$/, "ation")
    .replace(/(i[sz])e$/, "$1ation")
    .replace(/ify$/, "ification")
    .replace(/(ct|pt|vent)$/, "$1ion");
  return derived === verb ? gerund(verb) : derived;
}
