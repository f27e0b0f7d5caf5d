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
import { isAdjective, isAspect, isPlural, singular } from "./nouns";
import { baseVerbOf, isPlainVerb, isVerb, verbScore } from "./verbs";
import { wordSet } from "./word-set";
import type { Word } from "./words";

/** Verbs that tell how something behaves, and whose form in -s is seldom a plural noun in mid-title. */
const isBehaviour = wordSet(`
  appear arrive become behave belong break cancel cause clear click close come complete comply confirm conform contain
  crash delete depend disappear display exceed exist fail freeze go hang happen know load look lose match meet occur
  open pass redirect refresh remain render reset return run save say seem select send start stay stop submit succeed
  support survive sync take throw trigger want work
`);

/** Verbs that can end a sentence: "All tests pass". */
const isOutcome = wordSet("pass fail fails succeed succeeds expire expires works persist persists appear appears");

/** Verbs whose form in -s is a common plural: "Bug fixes for iOS". */
const isCountable = wordSet("fix use handle rewrite tweak refactor hire show need increase extract find");

const isListedActor = wordSet(`
  admin administrator app application buyer client customer developer driver editor employee guest manager member
  operator owner patient people player seller shopper student system teacher user visitor
`);

const isSureDeterminer = wordSet("the a an all any their its his her it them no both every");

function isActor(word: string): boolean {
  return isListedActor(singular(word)) || isPronoun(word);
}

/** Stories and criteria that are known by how they open. */
function isStory(words: readonly Word[]): boolean {
  const has = (...keys: string[]) => words.some((word, index) => index > 1 && keys.includes(word.key));
  const [opening = "", second] = words.map(({ key }) => key);
  if (opening === "as") return has("i", "we", "i'd", "want");
  if (opening === "given") return has("when", "then") || opensObject(second);
  if (words.length < 3) return false;
  if (/^(?:when|if|once|whenever|then)$/.test(opening)) return words.length > 3 && second !== "to";
  if (/^(?:can|cannot|can't)$/.test(opening)) return words[0]?.text !== "CAN" && isVerb(second);
  if (opening === "must") return second !== "have";
  return /^(?:should|shall|able|unable|i'd)$/.test(opening);
}

/** The verb that `word` is, if it agrees in number with the word before it. */
function agreeingVerb(subject: Word, { key }: Word): string | undefined {
  const stem = singular(key);
  if (isPlural(key)) return isBehaviour(stem) || stem === "need" ? stem : baseVerbOf(key, "s");
  const isMany = isPlural(subject.key) || subject.key === "people" || (isPronoun(subject.key) && subject.text !== "IT");
  return isMany && (isVerb(key) || isBehaviour(key) || key === "need") ? key : undefined;
}

/** "User clicks submit" has a verb, but "Customer reviews section" has a plural inside a compound. */
function isVerbBeforeNoun(subject: Word, word: Word, verb: string, [next, after]: readonly [Word, Word?]): boolean {
  if (isAdjective(next.key) && after && !isPreposition(after.key)) return true;
  const endsInHead = !after && isAspect(next.key) && !isPlural(next.key);
  if (!isPlural(word.key)) return (isActor(subject.key) && !endsInHead) || (isBehaviour(verb) && /^\d/.test(next.key));
  if (isBehaviour(verb)) return !endsInHead || isActor(subject.key) || !isAspect(word.key);
  const isLikelyVerb = (verbScore(verb) ?? 0) > 0 || isActor(subject.key);
  return isLikelyVerb && !endsInHead && !isAspect(word.key) && !/^\d/.test(next.key);
}

function isFullVerb(subject: Word, word: Word, [next, after]: readonly Word[]): boolean {
  const verb = agreeingVerb(subject, word);
  if (!verb || word.text.endsWith(",")) return false;
  if (!next) return isOutcome(word.key);
  if (isConjunction(next.key) || next.key === "of" || next.text.startsWith("(")) return false;
  if (isSureDeterminer(next.key) || (isAdverb(next.key) && next.key !== "only")) return true;
  if (verb === "need") return next.key === "to";
  if (isPlainVerb(verb) && !isCountable(verb)) return true;
  const isPhrasal = /^(?:up|out|off|down)$/.test(next.key) || (next.key === "in" && /^(?:log|sign)$/.test(verb));
  if (isPhrasal) return isActor(subject.key) || (isPlural(word.key) && next.key !== "in");
  if (!isPreposition(next.key)) return isVerbBeforeNoun(subject, word, verb, [next, after]);
  if (next.key === "for" || word.key === "support") return false;
  return isBehaviour(verb) || (isActor(subject.key) && !isPlural(word.key));
}

/** "Can", "will" and "may" are nouns too: "Trash can icon", "Last will templates". */
function isModalHere(subject: Word, word: Word, [next, after]: readonly Word[]): boolean {
  if (!next) return false;
  if (!/^(?:can|will|may)$/.test(word.key)) return true;
  if (isActor(subject.key) || isPlural(subject.key)) return true;
  const isSureVerb =
    isAdverb(next.key) || isBehaviour(next.key) || (verbScore(next.key) ?? 0) > 1 || next.key === "have";
  return word.text !== "May" && (isSureVerb || (isVerb(next.key) && after !== undefined));
}

function isFiniteVerb(words: readonly Word[], index: number): boolean {
  const word = words[index];
  const subject = words[index - (index > 1 && isAdverb(words[index - 1]?.key) ? 2 : 1)];
  if (!subject || !word || (word.isName && !/^(?:MUST|SHALL|SHOULD)$/.test(word.text))) return false;
  const following = words.slice(index + 1, index + 3);
  if (opensObject(subject.key) && !isPronoun(subject.key)) return false;
  if (isModal(word.key)) return isModalHere(subject, word, following);
  if (isPreposition(subject.key)) return false;
  if (isAuxiliary(word.key)) return following.length > 0;
  if (word.key === "do" || word.key === "did") return following[0]?.key === "not";
  return !isConjunction(subject.key) && !subject.text.endsWith(",") && isFullVerb(subject, word, following);
}

/** Where the main verb of a sentence stands, or -1. */
function mainVerbIndex(words: readonly Word[]): number {
  const clause = words.findIndex(({ key, text }) => opensClause(key) || text.startsWith("("));
  return words.slice(0, clause < 0 ? undefined : clause).findIndex((_, index) => isFiniteVerb(words, index));
}

export function isAcceptanceWording(words: readonly Word[]): boolean {
  return isStory(words) || mainVerbIndex(words) > 0;
}
