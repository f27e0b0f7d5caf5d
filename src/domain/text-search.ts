import { stemmer } from "stemmer";
import { idMatcher } from "./id-search";
import { bodyOf, type Note } from "./note";
import { isStopWord } from "./stop-words";
import { wordSet } from "./titles/word-set";

const MAX_TERMS = 20;

/** As in "where is X implemented?" and "what did we decide about X?". */
const isQuestionVerb = wordSet(
  "decide decided happen happened happens handle handled implement implemented use used work works",
);

/** Without accents and width variants. Marks that make another letter, as in Japanese or Hindi, stay. */
export function withoutAccents(text: string): string {
  return /[\u0080-\uffff]/.test(text)
    ? text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize()
    : text;
}

/** The title, tags and blocked reason. */
export function namesOf(note: Note): string {
  const labels = note.type === "node" ? `${note.tags.join(" ")} ${note.blockedReason ?? ""}` : "";
  return withoutAccents(`${note.title} ${labels}`);
}

/**
 * A pattern for each word or "quoted phrase". They match inside words too, which scripts without spaces need.
 * Words such as "how" and "the" are left out, unless there are no others.
 */
export function termsIn(query: string): RegExp[] {
  const typed = [...withoutAccents(query).matchAll(/"([^"]+)"|[^\s",;?!、。]+/g)];
  const isQuestion = /^(?:how|wh(?:at|ere|y|ich|en|o))\b|\?\s*$/i.test(query);
  const isFiller = (word: string): boolean => isStopWord(word) || (isQuestion && isQuestionVerb(word));
  const telling = typed.filter(([word, phrase]) => phrase ?? !word.toLowerCase().split(/['’]/).every(isFiller));
  const patterns = (telling.length > 0 ? telling : typed).map(([word, phrase]) =>
    (phrase ?? commonStart(word.replace(/([a-z]{3})(?:[.:]|['’]s)$/i, "$1")))
      .slice(0, 200)
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/\s+/g, "\\s+"),
  );
  return [...new Set(patterns)].slice(0, MAX_TERMS).map((pattern) => new RegExp(pattern, "gi"));
}

/** The start that a word shares with its other forms, so that "retries" finds "retry", and "migration" "migrate". */
function commonStart(word: string): string {
  if (!/^[a-z]{5,40}$/i.test(word)) return word;
  const lowerCase = word.toLowerCase();
  const stem = stemmer(lowerCase).replace(/i$/, "");
  const start = lowerCase.startsWith(stem) ? stem : stem.slice(0, -1);
  return lowerCase.slice(0, Math.max(4, start.length));
}

/** Tests whether each term is in a note's names, or is one of its ids. */
export function nameMatcher(terms: readonly RegExp[]): (note: Note) => boolean {
  const idMatchers = terms.map(idMatcher);
  return (note) => {
    const names = namesOf(note);
    return terms.every((term, at) => names.search(term) >= 0 || idMatchers[at]?.(note));
  };
}

/** The part of a note's body around the first term found in it. */
export function searchExcerpt(note: Note, terms: readonly RegExp[]): string {
  const body = withoutAccents(bodyOf(note));
  const at = terms.map((term) => body.search(term)).find((index) => index >= 0);
  if (at === undefined) return "";
  const original = bodyOf(note);
  const source = original.length === body.length ? original : body;
  return `${at > 50 ? "…" : ""}${source.slice(Math.max(0, at - 50), at + 110)}${at + 110 < source.length ? "…" : ""}`;
}
