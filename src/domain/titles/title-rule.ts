import { isActivity, isCommand } from "./command";
import { isForeign } from "./function-words";
import { isAcceptanceWording } from "./statement";
import { suggestionsFor } from "./suggestion";
import { isPlainVerb } from "./verbs";
import { type Word, wordsOf } from "./words";

export interface TitleFault {
  reason: string;
  suggestion: string;
}

const REMINDER = /^\W*(?:todo|to-do|fixme|fix|implement|add|refactor)(?:\([^)]*\))?!?:|^\W*(?:TODO|FIXME) (?=[a-z]+ )/i;
const LABEL_END = /[:\]] | [-–—] /;

function isEnglish(words: readonly Word[]): boolean {
  return isPlainVerb(words[0]?.key ?? "") || !words.some(({ key, isName }) => isForeign(key) && !isName);
}

function reasonAgainst(words: readonly Word[], isBug: boolean): string | undefined {
  if (!isEnglish(words)) return undefined;
  if (isCommand(words)) return "a command";
  if (isActivity(words)) return "an activity";
  return !isBug && isAcceptanceWording(words) ? "acceptance wording" : undefined;
}

function faultyPart(title: string, isBug: boolean): { reason: string; words: Word[] } | undefined {
  for (const words of title.split(LABEL_END).map(wordsOf)) {
    const reason = reasonAgainst(words, isBug);
    if (reason) return { reason, words };
  }
  return REMINDER.test(title) ? { reason: "a command", words: wordsOf(title) } : undefined;
}

/** Why a title does not name a thing, and one that would. Nothing if the title is fine. */
export function titleFault(title: string, tags: readonly string[] = []): TitleFault | undefined {
  const part = faultyPart(
    title,
    tags.some((tag) => /^#?bug$/i.test(tag)),
  );
  if (!part) return undefined;
  const suggestion = suggestionsFor(part.words).find((candidate) => candidate && !faultyPart(candidate, false));
  return { reason: part.reason, suggestion: suggestion ?? "Login system" };
}
