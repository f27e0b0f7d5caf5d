import { idMatcher } from "./id-search";
import { memoize } from "./memoize";
import { bodyOf } from "./note";
import type { Item } from "./plan/item";
import { memoizeBySubtree, subtrees, type PlanNode } from "./plan/node";
import { namesOf, termsIn, withoutAccents } from "./text-search";

/** What a match in the title counts. The body counts at most 1, however often it has the term. */
const TITLE_WEIGHTS = { wordStart: 2, insideWord: 0.5 };
const ID_WEIGHT = 4;
const MAX_COUNTED = 5;
/** In a longer body, a match counts for less. */
const TYPICAL_BODY_CHARS = 800;
/** A note that lacks some of the terms is listed if it scores this share of the best. */
const MIN_SHARE_OF_BEST = 0.4;

/** The two parts of a note that are searched: its names and its body. */
const searchTextsOf = memoize(
  (item: Item) => item.version,
  ({ note }) => [namesOf(note), withoutAccents(bodyOf(note))],
);

/** Some notes' names and bodies, joined into one text, which is searched far faster than note by note. */
interface Corpus {
  readonly items: readonly Item[];
  readonly text: string;
  /** Where each part ends: the first note's names, its body, the second note's names, and so on. */
  readonly ends: readonly number[];
}

function corpusOf(items: readonly Item[]): Corpus {
  const parts = items.flatMap((item) => searchTextsOf(item));
  let end = -1;
  // A phrase can't match across a NUL.
  return { items, text: parts.join("\0"), ends: parts.map(({ length }) => (end += length + 1)) };
}

const corpusBelow = memoizeBySubtree((top) => corpusOf(subtrees([top])));

/** For each of a corpus's items, how strongly it is about the term. */
function weightsIn({ items, text, ends }: Corpus, term: RegExp): number[] {
  const isId = idMatcher(term);
  const weights = items.map(({ note }): number => (isId?.(note) ? ID_WEIGHT : 0));
  // Only a plain word can be inside another. Its length tells where a match starts, which saves a slower `exec`.
  const wordLength = /^[a-z]+$/i.test(term.source) ? term.source.length : undefined;
  term.lastIndex = 0;
  for (let part = 0, isFound = term.test(text); isFound;) {
    while (ends[part]! < term.lastIndex) part++;
    let count = 0;
    let startsWord = wordLength === undefined;
    for (; isFound && term.lastIndex <= ends[part]!; isFound = term.test(text)) {
      startsWord ||= !isLatinLetter(text.charCodeAt(term.lastIndex - wordLength! - 1));
      if (++count === MAX_COUNTED) term.lastIndex = ends[part]!;
    }
    const isTitle = part % 2 === 0;
    weights[part >> 1]! += isTitle
      ? TITLE_WEIGHTS[startsWord ? "wordStart" : "insideWord"]
      : bodyWeight(startsWord ? count : count / MAX_COUNTED, ends[part]! - ends[part - 1]!);
  }
  return weights;
}

const isLatinLetter = (code: number): boolean => (code >= 65 && code <= 90) || (code >= 97 && code <= 122);

/** BM25's term frequency. */
function bodyWeight(count: number, chars: number): number {
  return count / (count + 0.5 + chars / TYPICAL_BODY_CHARS);
}

/** What to search: the notes `beside`, and the nodes at or below `tops`, of which only those that pass are listed. */
export interface SearchScope {
  readonly beside: readonly Item[];
  readonly tops: readonly PlanNode[];
  readonly passes: (item: Item) => boolean;
}

interface Hit {
  readonly item: Item;
  /** By term. */
  readonly weights: readonly number[];
}

/** Best first: the notes with every term, and those with some that are about as good. `matchesAll` if any has every one. */
export function rankMatches(scope: SearchScope, query: string): { items: Item[]; matchesAll: boolean } {
  const terms = termsIn(query);
  const { hits, searched } = findHits(scope, terms);
  const rarities = terms.map((_term, at) => {
    const count = hits.reduce((sum, { weights }) => sum + Math.sign(weights[at]!), 0);
    return Math.log(1 + searched / (1 + count));
  });
  const scored = hits.map((hit) => ({
    item: hit.item,
    score: scoreOf(hit, rarities),
    hasAll: !hit.weights.includes(0),
  }));
  const best = scored.reduce((max, { score }) => Math.max(max, score), 0);
  const kept = scored.filter(({ score, hasAll }) => hasAll || score >= best * MIN_SHARE_OF_BEST);
  const wholeQuery = query.trim().toLowerCase();
  for (const each of kept) if (each.item.title.toLowerCase() === wholeQuery) each.score = best + 1;
  kept.sort((a, b) => b.score - a.score);
  return { items: kept.map(({ item }) => item), matchesAll: kept.some(({ hasAll }) => hasAll) };
}

function findHits({ beside, tops, passes }: SearchScope, terms: readonly RegExp[]): { hits: Hit[]; searched: number } {
  const hits: Hit[] = [];
  let searched = 0;
  for (const corpus of [corpusOf(beside), ...tops.map((top) => corpusBelow(top))]) {
    const byTerm = terms.map((term) => weightsIn(corpus, term));
    corpus.items.forEach((item, at) => {
      if (!passes(item)) return;
      searched++;
      if (byTerm.some((weights) => weights[at]! > 0)) hits.push({ item, weights: byTerm.map((each) => each[at]!) });
    });
  }
  return { hits, searched };
}

function scoreOf({ item, weights }: Hit, rarities: readonly number[]): number {
  let sum = 0;
  let matched = 0;
  let all = 0;
  rarities.forEach((rarity, at) => {
    sum += weights[at]! * rarity;
    matched += Math.sign(weights[at]!) * rarity;
    all += rarity;
  });
  // A short title that matches is more about the term than a long one.
  const brevity = 1 + 1 / (4 + item.title.length / 10);
  return sum * (matched / all) ** 2 * brevity;
}
