import { fromVerb } from "./command";
import { isAdverb, isAuxiliary, isModal, isParticle, isPreposition, opensClause, opensObject } from "./function-words";
import { singular } from "./nouns";
import { leadingNouns } from "./object";
import { isActor, mainVerbIndex } from "./statement";
import { nounFor } from "./verb-nouns";
import { isVerb, verbBehind } from "./verbs";
import { textOf, type Word } from "./words";

/** Nobody wants a longer title, and it bounds the nesting of clauses. */
const MAX_WORDS = 30;

function isProhibition([first, second]: readonly Word[]): boolean {
  return first?.key === "don't" || first?.key === "never" || (first?.key === "do" && second?.key === "not");
}

function dropWhile(words: readonly Word[], drops: (key: string) => boolean): readonly Word[] {
  const start = words.findIndex(({ key }) => !drops(key));
  return start < 0 ? [] : words.slice(start);
}

/** The words before any clause, purpose or second order: "cart" from "the cart so that it lasts". */
function nounPhrase(words: readonly Word[]): readonly Word[] {
  const phrase = dropWhile(words, (key) => opensObject(key) || opensClause(key));
  const end = phrase.findIndex(
    ({ key }, index) =>
      opensClause(key) ||
      isAdverb(key) ||
      (/^(?:to|and)$/.test(key) && isVerb(phrase[index + 1]?.key) && index + 2 < phrase.length),
  );
  return end < 0 ? phrase : phrase.slice(0, end);
}

/** "invoices to CSV" and "export" make "invoice export to CSV". */
function compound(phrase: readonly Word[], noun: string): string {
  const nouns = leadingNouns(phrase);
  const head = nouns.at(-1);
  if (!noun) return textOf(dropWhile(phrase, isPreposition));
  const modifier = head ? singular(head.text.replace(/[,.!;]$/, "")) : "";
  const rest = phrase.slice(nouns.length);
  if (rest[0] && (!isPreposition(rest[0].key) || rest[0].key === "of")) return `${noun} of ${textOf(phrase)}`;
  return [textOf(nouns.slice(0, -1)), modifier, noun, textOf(rest)].join(" ");
}

function baseOf(key: string): string {
  if (isVerb(key)) return key;
  const regular = key.replace(/^sent$/, "sended").replace(/^shown$/, "showed");
  return verbBehind(key, "ing") ?? verbBehind(key, "s") ?? verbBehind(regular, "ed") ?? key;
}

function fromCommand(words: readonly Word[]): string[] {
  const [first, ...rest] = fromVerb(
    dropWhile(words, (key) => /^(?:don't|do|not|be|able|to|should|must|shall|can|want|wants|needs?|let's)$/.test(key)),
  );
  if (!first) return [];
  const verb = baseOf(first.key);
  const particle = rest[0]?.key ?? "";
  if (/^(?:log|sign|check)$/.test(verb) && /^(?:in|out|up)$/.test(particle)) {
    return [`${verb}${verb === "sign" ? "-" : ""}${particle} ${textOf(nounPhrase(rest.slice(1)))}`];
  }
  const after = dropWhile(rest, (key) => isParticle(key) || key === "sure" || key === "that");
  // "Allow guests to check out" and "Ensure tokens expire" are about the inner verb.
  const inner = /^(?:allow|let|enable)$/.test(verb) && isActor(after[0]?.key ?? "") ? fromCommand(after.slice(1)) : [];
  const clause =
    /^(?:ensure|verify|check|make|confirm)$/.test(verb) && mainVerbIndex(after) > 0 ? fromSentence(after) : [];
  const object = nounPhrase(after);
  const quality = verb === "make" && object.length === 2 ? [textOf([...object.slice(-1), ...object.slice(0, -1)])] : [];
  // "Add a filter to the board" puts it in the board.
  const placed = verb === "add" ? [textOf(object).replace(" to ", " in ")] : [];
  const noun = isVerb(verb) ? nounFor(verb) : "";
  const plain =
    object.length > 0
      ? [compound(object, noun), `${noun || "support"} ${noun ? "of" : "for"} ${textOf(object)}`]
      : [noun];
  return [...inner, ...clause, ...quality, ...placed, ...plain];
}

function fromSentence(words: readonly Word[]): string[] {
  const keys = words.map(({ key }) => key);
  // A story is about its wish, a scenario about its outcome.
  const actor = keys[0] === "as" ? keys.indexOf("i") : keys.lastIndexOf("i");
  if (actor >= 0) return fromCommand(words.slice(actor + 1));
  const clause = dropWhile(words, (key) => opensClause(key) || opensObject(key) || key === "given");
  const at = mainVerbIndex(clause);
  // What follows a condition is what the title is about: "If payment fails, show an error".
  const comma = clause.findIndex(({ text }) => text.endsWith(","));
  if (clause.length < words.length && comma >= 0) return fromSentence(clause.slice(comma + 1));
  if (at < 0) return fromCommand(clause);
  const subject = nounPhrase(clause.slice(0, at));
  const predicate = dropWhile(
    clause.slice(at),
    (key) => isModal(key) || isAuxiliary(key) || isAdverb(key) || key === "be",
  );
  if (subject.length === 0 || isActor(subject.at(-1)?.key ?? "")) return [...fromCommand(predicate), textOf(subject)];
  const verb = baseOf(predicate[0]?.key ?? "");
  return [compound(subject, isVerb(verb) ? nounFor(verb) : ""), textOf(subject)];
}

/** Titles to offer in place of these words, best first. The last ones are mere scraps of the title. */
export function suggestionsFor(allWords: readonly Word[], isSentence: boolean): string[] {
  const words = allWords.slice(0, MAX_WORDS);
  const ideas = isSentence ? fromSentence(words) : fromCommand(words);
  const ban = isProhibition(words) ? ideas.map((idea) => `ban on ${idea}`) : [];
  const scraps = [words.slice(-2), words.slice(-1)].map((scrap) => textOf(nounPhrase(scrap)));
  return [...ban, ...ideas, ...scraps].map((text) =>
    text
      .replace(/\s+/g, " ")
      .trim()
      .replace(/[,.!;]$/, "")
      .replace(/^[a-z](?=[a-z-]*(?: |$))/, (letter) => letter.toUpperCase()),
  );
}
