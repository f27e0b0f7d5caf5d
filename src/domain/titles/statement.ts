import {
  isAdverb,
  isAuxiliary,
  isConjunction,
  isModal,
  isPreposition,
  isPronoun,
  opensClause,
  opensObject,
} from "./function-words";
import { isAbstract, isAspect, isPlural } from "./nouns";
import { isPlainVerb, isVerb, verbBehind } from "./verbs";
import { wordSet } from "./word-set";
import type { Word } from "./words";

/** Verbs that tell how something behaves, and whose form in -s is seldom a plural noun. */
const isBehaviour = wordSet(`appear disappear become behave belong contain exist fail happen occur remain stay seem
  succeed survive work want need know arrive complete respond meet come`);

const isActor = wordSet(`user admin administrator customer guest visitor buyer seller member manager owner operator
  developer system app application api server patient student teacher player driver shopper`);

function isStory(words: readonly Word[]): boolean {
  const has = (...keys: string[]) => words.some((word, index) => index > 1 && keys.includes(word.key));
  const opening = words[0]?.key ?? "";
  if (opening === "as") return has("i", "we", "i'd", "want");
  if (opening === "given") return has("when", "then") || opensObject(words[1]?.key);
  if (/^(?:when|if|once|whenever)$/.test(opening)) return words.length > 3 && words[1]?.key !== "to";
  return /^(?:should|must|shall|able)$/.test(opening) && words.length > 2 && words[1]?.key !== "have";
}

function isFiniteVerb(words: readonly Word[], index: number): boolean {
  const [before, word, next] = [words[index - 1], words[index], words[index + 1]];
  if (!before || !word || word.isName) return false;
  if (isPreposition(before.key) || (opensObject(before.key) && !isPronoun(before.key))) return false;
  if (isModal(word.key)) {
    if (!/^(?:can|will|may)$/.test(word.key)) return next !== undefined;
    return !!next && (isVerb(next.key) || isAdverb(next.key) || isPlural(before.key) || isActor(before.key));
  }
  if (isAuxiliary(word.key)) return next !== undefined;
  if (isConjunction(before.key) || before.text.endsWith(",")) return false;
  const afterPlural = isPlural(before.key) || (isPronoun(before.key) && before.text !== "IT");
  const stem = word.key.replace(/s$/, "");
  const verb = verbBehind(word.key, "s") ?? (isBehaviour(stem) ? stem : undefined);
  const agrees = word.key.endsWith("s") && verb !== undefined;
  const base = agrees ? verb : afterPlural && (isVerb(word.key) || isBehaviour(word.key)) ? word.key : undefined;
  if (!base) return false;
  if (!next)
    return /^(?:pass|passes|fails?|succeeds?|expires?)$/.test(word.key) && (afterPlural || word.key !== "passes");
  if (opensObject(next.key) || isAdverb(next.key) || isAdverb(before.key) || /^\d/.test(next.key)) return true;
  if (isConjunction(next.key) || next.key === "of" || word.text.endsWith(",")) return false;
  if (isPlainVerb(base) || isBehaviour(base)) return !/^(?:fix|use|need|handle)/.test(base) || !isPreposition(next.key);
  if (isPreposition(next.key)) return !agrees && !isAspect(base) && next.key !== "for";
  // A plural seldom stands inside a compound, so "Page displays totals" has a verb, but "Test results page" has none.
  const last = words[index + 2] === undefined;
  return !(last && (isAspect(next.key) || isAbstract(next.key)) && !isPlural(next.key)) && !isAspect(base);
}

/** Where the main verb of a sentence stands, or -1. */
export function mainVerbIndex(words: readonly Word[]): number {
  const clause = words.findIndex(({ key, text }) => opensClause(key) || text.startsWith("("));
  return words.slice(0, clause < 0 ? undefined : clause).findIndex((_, index) => isFiniteVerb(words, index));
}

export function isAcceptanceWording(words: readonly Word[]): boolean {
  return isStory(words) || mainVerbIndex(words) > 0;
}
