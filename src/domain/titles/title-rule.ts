import { fromVerb, isActivity, isCommand } from "./command";
import { isForeign } from "./function-words";
import { startsWithDeterminer } from "./object";
import { isAcceptanceWording } from "./statement";
import { suggestionsFor } from "./suggestion";
import { isPlainVerb, isVerb, verbBehind } from "./verbs";
import { wordSet } from "./word-set";
import { type Word, wordsOf } from "./words";

export interface TitleFault {
  reason: string;
  suggestion: string;
}

const SENTENCE = "acceptance wording";
/** A label that makes an order of whatever follows it. "Todo list" is a thing. */
const ORDER_LABEL =
  /^\W{0,3}(?:(?:[Tt]o-?do|TO-?DO|FIXME|[Ff]ix|FIX|[Ii]mplement|[Aa]dd|[Rr]efactor)(?:\([^)]{0,40}\))?!?[:\]]|(?:TODO|FIXME) (?!list|app|item|comment))\s*(?=\S)/;
const LABEL_END = /[:\]] | [-–—] /;
const NUMBERING = /^\s*\d+[.)][\d.]*[a-z]? /;

const isRepair = wordSet(
  "fix repair resolve investigate debug ensure prevent handle make stop correct avoid implement",
);

function isEnglish(words: readonly Word[]): boolean {
  if (words.some(({ key }) => key === "the" || key === "with" || key === "and" || key === "should")) return true;
  if (words.some(({ key, isName }) => isForeign(key) && !isName)) return false;
  return isPlainVerb(words[0]?.key) || !words.some(({ key }) => /[à-ž]/.test(key));
}

function opensWithSureVerb([first, ...rest]: readonly Word[]): boolean {
  return isPlainVerb(first?.key) || (isVerb(first?.key) && startsWithDeterminer(rest));
}

/** A symptom often opens with the name of an action: "Save button greyed out", "Deleting a note crashes the app". */
function statesSymptom(words: readonly Word[]): boolean {
  const opening = fromVerb(words)[0]?.key ?? "";
  if (isRepair(verbBehind(opening, "ing") ?? opening)) return false;
  return !opensWithSureVerb(words) || isAcceptanceWording(words);
}

function reasonAgainst(words: readonly Word[], isBug: boolean): string | undefined {
  if (!isEnglish(words)) return undefined;
  if (isBug && statesSymptom(words)) return undefined;
  // In "Export fails on large files" the first word is the subject.
  if (!opensWithSureVerb(words) && isAcceptanceWording(words)) return SENTENCE;
  if (isCommand(words)) return "a command";
  return isActivity(words) ? "an activity" : undefined;
}

/** The first fault among the parts of a title such as "CLI: add a flag". */
function faultyPart(title: string, isBug: boolean): { reason: string; words: Word[] } | undefined {
  for (const part of title.split(LABEL_END)) {
    const words = wordsOf(part.replace(NUMBERING, ""));
    const reason = reasonAgainst(words, isBug);
    if (reason) return { reason, words };
  }
  return undefined;
}

function passes(title: string): boolean {
  return title !== "" && !ORDER_LABEL.test(title) && !faultyPart(title, false);
}

/** Why a title does not name a thing, and one that would. Nothing if the title is fine. */
export function titleFault(title: string, tags: readonly string[] = []): TitleFault | undefined {
  const unlabelled = title.replace(ORDER_LABEL, "");
  const part = faultyPart(
    unlabelled,
    tags.some((tag) => /^#?bug$/i.test(tag)),
  );
  if (!part && unlabelled === title) return undefined;
  const candidates = part
    ? suggestionsFor(part.words, part.reason === SENTENCE)
    : [unlabelled.replace(/^[a-z]/, (letter) => letter.toUpperCase())];
  return { reason: part?.reason ?? "a command", suggestion: candidates.find(passes) ?? "Name of the thing" };
}
