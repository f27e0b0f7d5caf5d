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
  /** As a word's. A phrase of several words has 1. */
  readonly weight: number;
}

const WEIGHTS = { filler: 0.1, common: 0.7 };
const MAX_CACHED_WORDS = 50_000;

const listed = (list: string): string[] => list.trim().split(/\s+/);
const FILLER_STEMS = new Set(listed(FILLER_WORDS).map(stemmer));
const COMMON_STEMS = new Set(listed(COMMON_WORDS).map(stemmer));

const SET_PHRASE_STEMS = new Set(listed(SET_PHRASES).map((phrase) => phrase.split("-").map(stemmer).join("-")));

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
    const stem = stemmer(text);
    word = { text, stem, weight: weightOf(text, stem) };
    cache.set(text, word);
  }
  return word;
}

function weightOf(text: string, stem: string): number {
  if (text.length === 1 || isStopWord(text)) return 0;
  if (FILLER_STEMS.has(stem) || /^\d{1,2}$/.test(text)) return WEIGHTS.filler;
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
      const weight = words.length > 1 ? 1 : words[0]!.weight;
      TOPIC_PHRASES.add(words[0]!.stem, { topic, words, weight, isChoice: side === 1 });
      TOPIC_WORDS.push(...words);
    }
  });
});
