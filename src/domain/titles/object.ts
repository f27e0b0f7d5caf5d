import { describesAnyActivity, isCompound, isUsualObject } from "./compounds";
import { isAdverb, isConjunction, isParticle, isPreposition, opensClause, opensObject } from "./function-words";
import { isAbstract, isAdjective, isAspect, isCommonObject, isControl, isPlural } from "./nouns";
import { actsOnAnything } from "./verbs";
import { wordSet } from "./word-set";
import type { Word } from "./words";

/** A word is read as a verb if its own score and the evidence after it add up to this. */
const VERB_THRESHOLD = 2;

/** "Deploy to production" is a command, though "Export to PDF" names a feature. */
const isPrepositionalVerb = wordSet(`
  build+for change+to check+for check+with confirm+with connect+to default+to deploy+on deploy+to downgrade+to fail+on
  focus+on go+to launch+in launch+on look+at look+for meet+with move+from move+to pay+for plan+for port+to prompt+for
  push+to redirect+to release+to reply+to retry+on run+in run+on scan+for search+for send+to ship+to spike+on
  subscribe+to switch+from switch+to test+against test+for test+in test+on test+with update+to upgrade+from upgrade+to
  wait+for warn+about warn+before warn+on work+on
`);

/** Nouns that are often typed as two words: "Sign up form". */
const isPhrasalNoun = wordSet(`
  check+out click+through drill+down drive+through drop+down drop+off fail+over follow+up hand+off hand+over lock+out
  log+out opt+out pass+through pay+out pick+up pull+down sign+off sign+out sign+up start+up time+off time+out
  walk+through zoom+out
`);

const namesGoalOrManner = wordSet("to into as by before after using via when if so unless while without across");
const linksNouns = wordSet("of for per vs versus");

/** The words up to the first preposition, clause or bracket. The last of them is the head. */
function leadingNouns(words: readonly Word[]): readonly Word[] {
  const end = words.findIndex(
    ({ key, text }) =>
      isPreposition(key) || opensClause(key) || isConjunction(key) || opensObject(key) || text.startsWith("("),
  );
  return end < 0 ? words : words.slice(0, end);
}

export function startsWithDeterminer([next, after]: readonly Word[]): boolean {
  if (!next || next.text === "IT" || next.key === "only") return false;
  // "Plan A" has a letter, not an article.
  if (next.key === "a") return after !== undefined && !next.isName;
  return opensObject(next.key);
}

function isPhrasal(verb: string, [particle, next]: readonly Word[]): boolean {
  if (!isParticle(particle?.key) || !next || isConjunction(next.key)) return false;
  if (!isPhrasalNoun(`${verb}+${particle?.key}`)) return true;
  return opensObject(next.key) || (verb === "follow" && isPreposition(next.key));
}

function evidenceOfOne({ key, isName }: Word, score: number): number {
  if (isName && isAbstract(key)) return 1;
  if (isAspect(key)) return score > VERB_THRESHOLD && isPlural(key) ? -1 : -2;
  if (isCommonObject(key)) return isPlural(key) ? 2 : 1;
  return isName ? 1 : 0;
}

/** The first of several nouns belongs either to the opening word ("Import error report") or to the head. */
function evidenceOfSeveral(verb: string, score: number, [first, second]: [Word, Word], { key: head }: Word): number {
  const ofPlural = isPlural(head) && !isAspect(head) ? 1 : 0;
  if (isAdjective(first.key)) return (isAbstract(head) && !actsOnAnything(verb) ? -1 : 3) + ofPlural;
  if (describesAnyActivity(first.key) && !isCompound(first.key, second.key)) return -1;
  const isOwnPhrase = score > 0 && (first.isName || isCompound(first.key, second.key));
  if (actsOnAnything(verb)) {
    if (isOwnPhrase || isCommonObject(first.key) || isPlural(first.key)) return 1;
    if (isAbstract(head)) return -1;
    return isCommonObject(head) || isControl(head) || ofPlural ? 1 : 0;
  }
  const ofFirst = isOwnPhrase ? 2 : !isAspect(first.key) ? 1 : score > 0 && ofPlural ? 0 : -1;
  if (isControl(head)) return ofFirst - 3;
  if (isAbstract(head)) return ofFirst - 2;
  return ofFirst + ofPlural - (isPlural(head) || isCommonObject(head) ? 0 : 1);
}

/** A goal or a manner after the nouns belongs to a verb: "Sort results by date". */
function evidenceOfTail([link, next]: readonly Word[], head: Word, score: number): number {
  if (!link || (!isPreposition(link.key) && !namesGoalOrManner(link.key))) return 0;
  // Names are terse, so an article is a sign of a sentence.
  const ofArticle = opensObject(next?.key) ? 1 : 0;
  const ofPlural = isPlural(head.key) ? 1 : 0;
  if (linksNouns(link.key)) return ofArticle;
  if (!namesGoalOrManner(link.key)) return score < 0 ? ofArticle : 1 + ofPlural + ofArticle;
  return 2 + ofPlural + ofArticle;
}

/** Whether a word that may be a noun or a verb is a verb before these words. */
export function takesObject(verb: string, score: number, rest: readonly Word[]): boolean {
  if (startsWithDeterminer(rest) || isPhrasal(verb, rest)) return true;
  const nouns = leadingNouns(rest);
  const [first, second] = nouns;
  const head = nouns.at(-1);
  if (!first || !head) {
    const link = rest[0]?.key;
    return rest.length > 1 && (link === "that" || link === "into" || isPrepositionalVerb(`${verb}+${link}`));
  }
  if (isUsualObject(verb, head.key) && (rest.length > 1 || head.isName) && !describesAnyActivity(first.key))
    return true;
  if (isAdverb(head.key) && head.key.endsWith("ly") && head.key !== "only") return true;
  // "Release 2.0" and "Plan B" are labels.
  if (isParticle(first.key) || (rest.length === 1 && /^(?:[a-z]|v?[\d.]+)$/.test(first.key))) return false;
  const ofNouns = second
    ? evidenceOfSeveral(verb, score, [first, second], head) + (nouns.length > 3 ? 1 : 0)
    : evidenceOfOne(first, score);
  return score + ofNouns + evidenceOfTail(rest.slice(nouns.length), head, score) >= VERB_THRESHOLD;
}
