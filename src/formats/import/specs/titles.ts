import { plain } from "./parts";

const TITLE_START = /^.{0,110}/su;

export function titleFromSlug(slug: string): string {
  const words = slug.replace(/(\d(?:-\d+)+)|[-_]+/g, (_, numbers?: string) => numbers ?? " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A sentence as a title. If it had to be cut, `rest` is the whole of it, to begin the note's text with. */
export function titleFrom(sentence: string): { title: string; rest: string } {
  const whole = plain(sentence.replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")).replace(/\s+/g, " ");
  const start = TITLE_START.exec(whole)![0];
  const isCut = start.length < whole.length;
  const title = isCut ? `${start.replace(/\s\S{0,40}$/, "")}…` : whole.replace(/\.$/, "");
  return { title, rest: isCut || sentence.includes("](") ? sentence : "" };
}

/** The `likeness` from which two wordings are taken to mean the same. */
export const ALIKE = 0.5;

const COMMON_WORD = /^(?:the|and|for|with|from|that|can|must|shall|should|system|users?|implement|create|add)$/;

function tellingWords(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return new Set(words.filter((word) => !COMMON_WORD.test(word)));
}

/** The share of the shorter text's words that the other has too. With no words to go by, nothing tells them apart. */
export function likeness(one: string, other: string): number {
  const [first, second] = [tellingWords(one), tellingWords(other)];
  const fewest = Math.min(first.size, second.size);
  return fewest === 0 ? 1 : [...first].filter((word) => second.has(word)).length / fewest;
}
