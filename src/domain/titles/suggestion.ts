import { isAdverb, isConjunction, isParticle, isPreposition, opensClause, opensObject } from "./function-words";
import { isCommonObject, isControl } from "./nouns";
import { isPlainVerb } from "./verbs";
import { textOf, type Word } from "./words";

/** Verbs that only ask for the thing to exist, so the title means the same without them. */
const CREATION_VERB = /^(?:add|create|implement|build|write|develop|introduce|scaffold|set ?up)(?: (an?|the))? /i;
const MAX_WORDS = 8;

/**
 * The title without its verb, as "Audit log" for "Implement the audit log". Nothing unless that surely means the
 * same, because an agent takes a suggestion even if it is wrong.
 */
export function suggestionFor(words: readonly Word[]): string | undefined {
  const [opening, article] = CREATION_VERB.exec(textOf(words)) ?? [];
  if (!opening) return undefined;
  const object = words.slice(opening.trim().split(" ").length);
  if (!isSimpleNounPhrase(object) || (!article && mayNameFeature(words[0]!, object))) return undefined;
  return capitalized(textOf(object).replace(/[.!]$/, ""));
}

/** Nouns, perhaps followed by "for" or "of" and more nouns. Any other link may belong to the verb: "Add X to Y". */
function isSimpleNounPhrase(words: readonly Word[]): boolean {
  const fits = ({ key, text }: Word, at: number): boolean => {
    if (key === "for" || key === "of") return at > 0;
    if (opensObject(key)) return /^(?:for|of)$/.test(words[at - 1]?.key ?? "");
    const isLink = isPreposition(key) || isParticle(key) || isConjunction(key) || opensClause(key);
    return !isLink && !isAdverb(key) && !isPlainVerb(key) && !/[,;:]$/.test(text);
  };
  return words.length <= MAX_WORDS && words.every(fits);
}

/** In "Create issue form" and "Add user", the verb may be part of a feature's name. */
function mayNameFeature(verb: Word, object: readonly Word[]): boolean {
  const head = object.at(-1)?.key ?? "";
  return verb.key !== "implement" && (isControl(head) || (object.length === 1 && isCommonObject(head)));
}

/** Leaves code and names such as "iOS" as they are. */
export function capitalized(title: string): string {
  return title.replace(/^[a-z](?=[a-z-]*(?: |$))/, (letter) => letter.toUpperCase());
}
