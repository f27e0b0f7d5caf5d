import { isCompound } from "./compounds";
import { isAdverb, isConjunction, isPreposition, opensClause, opensObject } from "./function-words";
import { isControl, isNounInIng } from "./nouns";
import { startsWithDeterminer, takesObject } from "./object";
import { actsOnAnything, baseVerbOf, isPlainVerb, isVerb, verbScore } from "./verbs";
import { textOf, type Word } from "./words";

/** Features known by the words on their button. */
const NAMED_AFTER_LABEL =
  /^(?:do not disturb|bring your own |(?:show|read|load) more|add to (?:cart|basket) (?:button|flow)$)/i;

/** The words from the verb on, past adverbs, "need to" and all but the last of joined verbs: "Design and build X". */
export function fromVerb(words: readonly Word[]): readonly Word[] {
  let at = /^(?:needs?|want|have)$/.test(words[0]?.key ?? "") && words[1]?.key === "to" ? 2 : 0;
  while (isAdverb(words[at]?.key)) at++;
  while (isVerb(words[at]?.key)) {
    const next = isConjunction(words[at + 1]?.key) ? at + 2 : words[at]?.text.endsWith(",") ? at + 1 : at;
    if (next === at || !isVerb(words[next]?.key)) break;
    at = next;
  }
  return words.slice(at);
}

/** An unknown word straight before "the" is a verb too. */
function isUnlistedVerb({ key }: Word, [next, after]: readonly Word[]): boolean {
  const isOpenWord = /^[a-z-]+$/.test(key) && !isPreposition(key) && !opensClause(key) && !opensObject(key);
  return isOpenWord && !/(?:[^s]s|ing)$/.test(key) && /^(?:the|our|all)$/.test(next?.key ?? "") && after !== undefined;
}

export function isCommand(words: readonly Word[]): boolean {
  const [verb, ...rest] = fromVerb(words);
  if (!verb || rest.length === 0 || NAMED_AFTER_LABEL.test(textOf(words))) return false;
  if (isVerb(verb.key) && /^(?:never|always|please)$/.test(words[0]?.key ?? "")) return true;
  // Two words can be one verb: "Load test the API".
  if (isVerb(verb.key) && isVerb(rest[0]?.key) && rest[1]?.key === "the") return true;
  // "Test plan for checkout" is a thing, but "Test plan limits before launch" goes on like a command.
  if (isCompound(verb.key, rest[0]?.key) && !rest.some(({ key }) => key === "to" || key === "before")) return false;
  const score = verbScore(verb.key);
  if (score === undefined) return isUnlistedVerb(verb, rest);
  const isJoined = verb !== words[0] && isVerb(words[0]?.key);
  if (isJoined && rest.length === 1 && isControl(rest[0]?.key)) return false;
  return score === Infinity || (isJoined && isPlainVerb(words[0]?.key)) || takesObject(verb.key, score, rest);
}

export function isActivity(words: readonly Word[]): boolean {
  const [first, ...rest] = fromVerb(words);
  const next = rest[0]?.key;
  if (!first || !next || isCompound(first.key, next) || isConjunction(next) || first.text.endsWith(",")) return false;
  if (/^(?:added|implemented|refactored)$/.test(first.key)) return next !== "value";
  if (!/^[^aeiouy]*[aeiouy].*ing$/.test(first.key) || first.key === "during") return false;
  if (startsWithDeterminer(rest)) return true;
  const verb = baseVerbOf(first.key, "ing");
  if (!verb || next === "started" || next === "of") return false;
  const score = verbScore(verb) ?? 0;
  if (isNounInIng(first.key)) return takesObject(isPreposition(next) ? verb : first.key, -1, rest);
  return score > 2 || takesObject(verb, actsOnAnything(verb) && verb !== "test" ? 3 : score, rest);
}
