import { stemmer } from "stemmer";
import { Multimap } from "../multimap";
import { isStopWord } from "../stop-words";
import { COMMON_WORDS, FILLER_WORDS, SET_PHRASES } from "./common-words";
import { TOPICS } from "./topics";

export interface Word {
  /** In lower case, without accents. */
  readonly text: string;
  readonly stem: string;
  /** How much it says about a text's subject, from 0 for "the" to 1 for "invoice". */
  readonly weight: number;
}

/** A word or phrase that stands for a topic. */
export interface TopicPhrase {
  readonly topic: number;
  readonly words: readonly Word[];
  /** It names one of the rival choices, as "Postgres" does, and not the topic itself, as "database" does. */
  readonly isChoice: boolean;
  /** As a word's. A phrase of several words has more, since it seldom has a second meaning. */
  readonly weight: number;
}

const WEIGHTS = { common: 0.64, phrase: 1.66 };
const MAX_CACHED_WORDS = 50_000;

/** The stemmer knows only American spelling. "Untracked" is about the same thing as "tracked". */
const stemOf = (text: string): string =>
  stemmer(text.replace(/(\w{3})is(?=e[sdr]?$|ing$|ations?$)/, "$1iz").replace(/^un(?=\w{4,}ed$)/, ""));

const listed = (list: string): string[] => list.trim().split(/\s+/);
const FILLER_STEMS = new Set(listed(FILLER_WORDS).map(stemOf));
const COMMON_STEMS = new Set(listed(COMMON_WORDS).map(stemOf));

const SET_PHRASE_STEMS = new Set(listed(SET_PHRASES).map((phrase) => phrase.split("-").map(stemOf).join("-")));

/** The one word that two make, if they are a set phrase. */
export function setPhraseOf(first: Word, second: Word): Word | undefined {
  const stem = `${first.stem}-${second.stem}`;
  return SET_PHRASE_STEMS.has(stem) ? { text: `${first.text}-${second.text}`, stem, weight: 1 } : undefined;
}

const cache = new Map<string, Word>();

export function wordFor(text: string): Word {
  let word = cache.get(text);
  if (!word) {
    if (cache.size >= MAX_CACHED_WORDS) cache.clear();
    const stem = stemOf(text);
    word = { text, stem, weight: weightOf(text, stem) };
    cache.set(text, word);
  }
  return word;
}

function weightOf(text: string, stem: string): number {
  if (text.length === 1 || isStopWord(text) || FILLER_STEMS.has(stem)) return 0;
  // Numbers, and the pairs of characters that stand for words in Chinese or Japanese, are shared by chance too.
  return COMMON_STEMS.has(stem) || /^\d+$|^\P{ASCII}{2}$/u.test(text) ? WEIGHTS.common : 1;
}

/** By the stem of their first word. */
export const TOPIC_PHRASES = new Multimap<string, TopicPhrase>();
export const TOPIC_WORDS: Word[] = [];

TOPICS.split("\n\n").forEach((paragraph, topic) => {
  paragraph.split("|").forEach((list, side) => {
    for (const phrase of listed(list)) {
      const words = phrase.split("-").map(wordFor);
      const weight = words.length > 1 ? WEIGHTS.phrase : words[0]!.weight;
      TOPIC_PHRASES.add(words[0]!.stem, { topic, words, weight, isChoice: side === 1 });
      TOPIC_WORDS.push(...words);
    }
  });
});
