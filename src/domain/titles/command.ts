import {
  isAdverb,
  isArticle,
  isConjunction,
  isParticle,
  isPreposition,
  opensClause,
  opensObject,
} from "./function-words";
import { isAbstract, isAdjective, isAspect, isNounInIng, isPlural } from "./nouns";
import { isNounVerb, isPlainVerb, isTwoWayVerb, isVerb, isWorkVerb, verbBehind } from "./verbs";
import { wordSet } from "./word-set";
import type { Word } from "./words";

/** Controls are named after the order that they give: "Delete button". */
const isControl = wordSet("button dialog modal menu shortcut command action icon link confirmation");

/** The words up to the first preposition or clause. The last of them is the head. */
export function leadingNouns(words: readonly Word[]): readonly Word[] {
  const end = words.findIndex(
    ({ key }) => isPreposition(key) || opensClause(key) || isConjunction(key) || opensObject(key),
  );
  return end < 0 ? words : words.slice(0, end);
}

function startsWithObject([next, after]: readonly Word[]): boolean {
  if (!next) return false;
  // "Plan A" and "Track A results" have a letter, not an article.
  if (next.key === "a") return (after !== undefined && next.text === "a") || (!!after && isAdjective(after.key));
  return opensObject(next.key) && next.text !== "IT" && after?.key !== "flag";
}

function hasParticle([next, after, ...more]: readonly Word[]): boolean {
  if (!isParticle(next?.key) || !after) return false;
  // "Sign up form" is a thing.
  return !(isAspect(after.key) && more.length === 0) && !isConjunction(after.key);
}

/** Whether a word that is both noun and verb is a verb before these words. */
function takesObject(verb: string, rest: readonly Word[], leaning: "work" | "verb" | "noun"): boolean {
  if (startsWithObject(rest) || hasParticle(rest)) return true;
  const nouns = leadingNouns(rest);
  const [first] = nouns;
  const head = nouns.at(-1);
  if (!first || !head) return leaning === "work" && /^(?:to|from|that)$/.test(rest[0]?.key ?? "") && verb !== "support";
  if (isParticle(first.key) || /^\d+$/.test(first.key)) return false;
  const link = rest[nouns.length]?.key;
  const goesOn = link !== undefined && !/^(?:of|for|and|or|&)$/.test(link);
  const namesAspect = isAspect(head.key) || isAbstract(head.key);
  const modified = nouns.length > 1 && (isAdjective(first.key) || first.isName);
  if (leaning === "work") return modified || !(isAspect(first.key) || isAbstract(first.key));
  if (leaning === "verb") return !namesAspect || (isPlural(head.key) && (modified || (goesOn && nouns.length > 1)));
  return isPlural(head.key) && (namesAspect ? modified && isAdjective(first.key) : modified || goesOn);
}

/** The words from the verb on, past adverbs and the first of two joined verbs: "Design and build X". */
export function fromVerb(words: readonly Word[]): readonly Word[] {
  const start = words.findIndex(({ key }) => !isAdverb(key));
  const rest = words.slice(Math.max(start, 0));
  const [first, link, second] = rest;
  const joined = rest.length > 3 && isConjunction(link?.key) && isVerb(first?.key) && isVerb(second?.key);
  return joined && !isPlainVerb(first?.key ?? "") ? rest.slice(2) : rest;
}

export function isCommand(words: readonly Word[]): boolean {
  const [verb, ...rest] = fromVerb(words);
  if (!verb || rest.length === 0) return false;
  const { key } = verb;
  if (isPlainVerb(key))
    return !(rest.length === 1 && isControl(rest[0]?.key) && !/^(?:add|create|implement|fix|remove)$/.test(key));
  if (isWorkVerb(key)) return takesObject(key, rest, "work");
  if (isTwoWayVerb(key)) return takesObject(key, rest, "verb");
  if (isNounVerb(key)) return takesObject(key, rest, "noun");
  // An unknown word straight before "the" is a verb too.
  const isOpenWord = /^[a-z-]+$/.test(key) && !isPreposition(key) && !opensClause(key) && !opensObject(key);
  return isOpenWord && !/(?:s|ing)$/.test(key) && isArticle(rest[0]?.key) && startsWithObject(rest) && rest.length > 1;
}

export function isActivity(words: readonly Word[]): boolean {
  const [first, ...rest] = fromVerb(words);
  if (!first?.key.endsWith("ing") || rest.length === 0 || isPreposition(first.key)) return false;
  if (startsWithObject(rest)) return true;
  const verb = verbBehind(first.key, "ing");
  if (!verb || rest[0]?.key === "started") return false;
  if (isNounInIng(first.key) || isNounVerb(verb)) return takesObject(verb, rest, "noun");
  if (!isPlainVerb(verb)) return takesObject(verb, rest, isWorkVerb(verb) ? "work" : "verb");
  return rest[0]?.key !== "of";
}
