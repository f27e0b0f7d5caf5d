import { bodyOf, type Note } from "./note";
import type { Item } from "./plan/item";

const TITLE_WEIGHT = 4;
const MOST_TERMS = 20;
const MOST_COUNTED = 5;

/** Without accents and width variants. Marks that make another letter, as in Japanese or Hindi, stay. */
function plain(text: string): string {
  return /[\u0080-\uffff]/.test(text)
    ? text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize()
    : text;
}

/** Kept apart from the bodies, which a search by name must not pay for. */
const [names, bodies] = [new WeakMap<Note, string>(), new WeakMap<Note, string>()];

function namesOf(note: Note): string {
  let text = names.get(note);
  if (text === undefined) {
    const labels = note.type === "node" ? `${note.tags.join(" ")} ${note.blockedReason ?? ""}` : "";
    names.set(note, (text = plain(`${note.title} ${note.id} ${labels}`)));
  }
  return text;
}

function plainBodyOf(note: Note): string {
  let text = bodies.get(note);
  if (text === undefined) bodies.set(note, (text = plain(bodyOf(note))));
  return text;
}

/** Words or "quoted phrases". They match inside words too, which is what scripts without spaces need. */
export function termsIn(query: string): RegExp[] {
  const typed = [...plain(query).matchAll(/"([^"]+)"|[^\s",;?!、。]+/g)].map(([word, phrase]) => phrase ?? stem(word));
  const escaped = typed.map((term) =>
    term
      .slice(0, 200)
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/\s+/g, "\\s+"),
  );
  return [...new Set(escaped)].slice(0, MOST_TERMS).map((term) => new RegExp(term, "gi"));
}

/** So that "retries" finds "retry", and "caching" finds "cache". */
function stem(word: string): string {
  return /^([a-z]{4,}?)(?:ies|ing|ed|es|s|y)$/i.exec(word)?.[1] ?? word;
}

function occurrences(term: RegExp, text: string): number {
  let found = 0;
  for (term.lastIndex = 0; found < MOST_COUNTED && term.test(text);) found++;
  return found;
}

/** Whether the title, id and tags alone hold every term. */
export function isNamedBy(note: Note, terms: readonly RegExp[]): boolean {
  return terms.every((term) => occurrences(term, namesOf(note)) > 0);
}

/** Best first. Notes with every term; or, if there are none, those with the most. */
export function rank<T extends Item>(items: readonly T[], query: string): { items: T[]; matchesAll: boolean } {
  const terms = termsIn(query);
  const hits: { item: T; weights: number[]; matched: number; score: number }[] = [];
  for (const item of items) {
    const [title, body] = [namesOf(item.note), plainBodyOf(item.note)];
    const weights = terms.map(
      (term) => TITLE_WEIGHT * Math.min(1, occurrences(term, title)) + Math.log2(1 + occurrences(term, body)),
    );
    const matched = weights.filter(Boolean).length;
    if (matched > 0) hits.push({ item, weights, matched, score: 0 });
  }

  const complete = hits.filter(({ matched }) => matched === terms.length);
  const kept = complete.length > 0 ? complete : hits;
  const rarity = terms.map((_term, at) =>
    Math.log(1 + items.length / (1 + hits.filter(({ weights }) => weights[at]).length)),
  );
  const whole = query.trim().toLowerCase();
  for (const hit of kept) {
    const isTitle = hit.item.title.length === whole.length && hit.item.title.toLowerCase() === whole;
    // A short title that matches is more about the term than a long one.
    const brevity = 1 + 1 / (4 + hit.item.title.length / 10);
    hit.score = isTitle
      ? Infinity
      : brevity * hit.weights.reduce((sum, weight, at) => sum + weight * (rarity[at] ?? 0), 0);
  }
  kept.sort((a, b) => b.matched - a.matched || b.score - a.score || 0);
  return { items: kept.map(({ item }) => item), matchesAll: kept === complete };
}

/** The stretch of a note's body around the first term found in it. */
export function excerptOf(note: Note, terms: readonly RegExp[]): string {
  const body = plainBodyOf(note);
  const at = terms.map((term) => body.search(term)).find((index) => index >= 0);
  if (at === undefined) return "";
  const original = bodyOf(note);
  const source = original.length === body.length ? original : body;
  return `${at > 50 ? "…" : ""}${source.slice(Math.max(0, at - 50), at + 110)}${at + 110 < source.length ? "…" : ""}`;
}
