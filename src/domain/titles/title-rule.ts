import { fromVerb, isActivity, isCommand } from "./command";
import { isForeign } from "./function-words";
import { startsWithDeterminer } from "./object";
import { isAcceptanceWording } from "./statement";
import { capitalized, suggestionFor } from "./suggestion";
import { baseVerbOf, isPlainVerb, isVerb } from "./verbs";
import { wordSet } from "./word-set";
import { wordsOf, type Word } from "./words";

export interface TitleFault {
  reason: string;
  /** Only where it surely means the same as the title. */
  suggestion?: string;
}

/** A label that turns whatever follows it into a command. "Todo list" is a thing. */
const COMMAND_LABEL =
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
  if (isRepair(baseVerbOf(opening, "ing") ?? opening)) return false;
  return !opensWithSureVerb(words) || isAcceptanceWording(words);
}

function reasonAgainst(words: readonly Word[], isBug: boolean): string | undefined {
  if (!isEnglish(words)) return undefined;
  if (isBug && statesSymptom(words)) return undefined;
  // In "Export fails on large files" the first word is the subject.
  if (!opensWithSureVerb(words) && isAcceptanceWording(words)) return "acceptance wording";
  if (isCommand(words)) return "a command";
  return isActivity(words) ? "an activity" : undefined;
}

/** The first fault among the parts of a title such as "CLI: add a flag". */
function firstReason(title: string, isBug: boolean): string | undefined {
  return title
    .split(LABEL_END)
    .map((part) => reasonAgainst(unnumberedWords(part), isBug))
    .find(Boolean);
}

const unnumberedWords = (text: string): Word[] => wordsOf(text.replace(NUMBERING, ""));

function passes(title: string): boolean {
  return title !== "" && !COMMAND_LABEL.test(title) && !firstReason(title, false);
}

/** Why a title does not name a thing. Nothing if the title is fine. */
export function titleFault(title: string, tags: readonly string[] = []): TitleFault | undefined {
  const unlabelled = title.replace(COMMAND_LABEL, "");
  const isBug = tags.some((tag) => /^#?bug$/i.test(tag));
  const reason = firstReason(unlabelled, isBug);
  if (!reason && unlabelled === title) return undefined;
  const candidate = reason ? suggestionFor(unnumberedWords(unlabelled)) : capitalized(unlabelled);
  // "Fix: login" is not the same work as "Login".
  const dropsMeaning = unlabelled !== title && /^\W*(?:fix|refactor)/i.test(title);
  const isSure = candidate !== undefined && !dropsMeaning && !LABEL_END.test(unlabelled) && passes(candidate);
  return { reason: reason ?? "a command", suggestion: isSure ? candidate : undefined };
}
