import { memoize } from "./memoize";
import { bodyOf, type Note } from "./note";
import type { Item } from "./plan/item";
import { memoizeBySubtree, subtrees, type PlanNode } from "./plan/node";

const TITLE_WEIGHT = 4;
const MOST_TERMS = 20;
const MOST_COUNTED = 5;

/** Without accents and width variants. Marks that make another letter, as in Japanese or Hindi, stay. */
export function withoutAccents(text: string): string {
  return /[\u0080-\uffff]/.test(text)
    ? text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize()
    : text;
}

/** The title, id, tags and blocked reason. */
function namesOf(note: Note): string {
  const labels = note.type === "node" ? `${note.tags.join(" ")} ${note.blockedReason ?? ""}` : "";
  return withoutAccents(`${note.title} ${note.id} ${labels}`);
}

/** The two parts of a note that are searched: its names and its body. */
const searchTextsOf = memoize(
  (item: Item) => item.version,
  ({ note }) => [namesOf(note), withoutAccents(bodyOf(note))],
);

/** Words or "quoted phrases". They match inside words too, which is what scripts without spaces need. */
export function termsIn(query: string): RegExp[] {
  const typed = [...withoutAccents(query).matchAll(/"([^"]+)"|[^\s",;?!、。]+/g)].map(([word, phrase]) => phrase ?? stem(word));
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

/** Whether the title, id and tags alone hold every term. */
export function isNamedBy(note: Note, terms: readonly RegExp[]): boolean {
  const names = namesOf(note);
  return terms.every((term) => names.search(term) >= 0);
}

/** The names and the body of each of some notes in one text, which is searched far faster than note by note. */
interface Corpus {
  readonly items: readonly Item[];
  readonly text: string;
  /** Where each of those parts ends. */
  readonly ends: readonly number[];
}

function corpusOf(items: readonly Item[]): Corpus {
  const parts = items.flatMap((item) => searchTextsOf(item));
  let end = -1;
  // No phrase runs on over a NUL.
  return { items, text: parts.join("\0"), ends: parts.map(({ length }) => (end += length + 1)) };
}

const corpusBelow = memoizeBySubtree((top) => corpusOf(subtrees([top])));

/** For each of a corpus's items, how strongly it is about the term. */
function weightsIn({ items, text, ends }: Corpus, term: RegExp): number[] {
  const weights = items.map(() => 0);
  term.lastIndex = 0;
  for (let part = 0, isFound = term.test(text); isFound;) {
    while (ends[part]! < term.lastIndex) part++;
    let count = 0;
    for (; isFound && term.lastIndex <= ends[part]!; isFound = term.test(text)) {
      if (++count === MOST_COUNTED) term.lastIndex = ends[part]!;
    }
    weights[part >> 1]! += part % 2 === 0 ? TITLE_WEIGHT : Math.log2(1 + count);
  }
  return weights;
}

/** What to search: the notes `beside`, and the nodes at or below `tops`, as far as they pass. */
export interface SearchScope {
  readonly beside: readonly Item[];
  readonly tops: readonly PlanNode[];
  readonly passes: (item: Item) => boolean;
}

/** Best first. Notes with every term; or, if there are none, those with the most. */
export function rankMatches(
  { beside, tops, passes }: SearchScope,
  query: string,
): { items: Item[]; matchesAll: boolean } {
  const terms = termsIn(query);
  const hits: { item: Item; weights: number[][]; at: number; matched: number; score: number }[] = [];
  const holders = terms.map(() => 0);
  let searched = 0;
  for (const corpus of [corpusOf(beside), ...tops.map((top) => corpusBelow(top))]) {
    const weights = terms.map((term) => weightsIn(corpus, term));
    corpus.items.forEach((item, at) => {
      if (!passes(item)) return;
      searched++;
      let matched = 0;
      for (let term = 0; term < terms.length; term++) {
        if (weights[term]![at] === 0) continue;
        matched++;
        holders[term]!++;
      }
      if (matched > 0) hits.push({ item, weights, at, matched, score: 0 });
    });
  }

  const complete = hits.filter(({ matched }) => matched === terms.length);
  const kept = complete.length > 0 ? complete : hits;
  const rarity = holders.map((count) => Math.log(1 + searched / (1 + count)));
  const whole = query.trim().toLowerCase();
  for (const hit of kept) {
    const { title } = hit.item;
    // A short title that matches is more about the term than a long one.
    const brevity = 1 + 1 / (4 + title.length / 10);
    hit.score =
      title.toLowerCase() === whole
        ? Infinity
        : brevity * hit.weights.reduce((sum, weights, term) => sum + weights[hit.at]! * rarity[term]!, 0);
  }
  kept.sort((a, b) => b.matched - a.matched || b.score - a.score || 0);
  return { items: kept.map(({ item }) => item), matchesAll: kept === complete };
}

/** The stretch of a note's body around the first term found in it. */
export function searchExcerpt(note: Note, terms: readonly RegExp[]): string {
  const body = withoutAccents(bodyOf(note));
  const at = terms.map((term) => body.search(term)).find((index) => index >= 0);
  if (at === undefined) return "";
  const original = bodyOf(note);
  const source = original.length === body.length ? original : body;
  return `${at > 50 ? "…" : ""}${source.slice(Math.max(0, at - 50), at + 110)}${at + 110 < source.length ? "…" : ""}`;
}
