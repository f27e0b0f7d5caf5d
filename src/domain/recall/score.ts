import { LESSON } from "../plan/item";
import { cuesIn, type Cue } from "./intent";
import type { Passage } from "./passages";
import type { Entry, RecallIndex } from "./recall-index";
import { pairsIn, topicKey, topicsIn, wordsIn } from "./terms";
import type { Word } from "./vocabulary";

// A score is the sum of what a passage shares with a note, times factors for what the passage wants.
// The numbers here, in the index and in the vocabulary come from a logistic fit to the tuning plans in test/domain/recall.
// The keywords' factors are above the fit's, which gives up some silence to find more.
const WEIGHTS = {
  word: 1.14,
  /** Two words in a row of one keyword, on top of what each counts alone. */
  pair: 0.89,
  /** The prompt names a choice ("Mongo"), and the note a choice ("Postgres") or the topic ("database"). */
  choiceToChoice: 2.88,
  choiceToTopic: 1.56,
  /** The prompt names only the topic. */
  topicToChoice: 1.22,
  topicToTopic: 1.43,
};
const FACTORS = { pasted: 0.72, addition: 0.72, proposal: 1.58, policy: 1.61, amount: 1.66, trouble: 1.61 };
/** A note with keywords has more words to share by chance, and a prompt that bears on it seldom shares only one. */
const KEYWORDS_FACTORS = { oneMatch: 0.49, severalMatches: 0.75 };
/** Routine work names things in passing. It counts in full for a note whose title is about such work. */
const ROUTINE_WORK: readonly (readonly [Cue, number])[] = [
  ["appearance", 0.48],
  ["housekeeping", 0.61],
  ["screenPart", 0.81],
];
/** A term says less the more notes have it, and the more other words the title has. */
const EXPONENTS = { notesWithTerm: -0.37, titleWords: -0.22 };
const USUAL_TITLE_WORDS = 3;
/** A longer sentence shares more words with any note by chance. */
const LONG_PASSAGE_WORDS = 10;

/** One word or pair of words of a passage, as the terms that would match it. Only the best match counts for a note. */
type Mention = { term: string; weight: number; unlessNoteHas?: readonly Word[] }[];

/** The mentions that match a note: the sum of their scores, and how many they are. */
type Overlap = { sum: number; count: number };

/** Each entry that shares something with a passage, with its score. An entry may come once for each passage. */
export function scoreEntries(index: RecallIndex, passages: readonly Passage[]): [Entry, number][] {
  // People paste an error in one place, and say what they were doing in another.
  const lessonFactor = passages.some(({ text }) => cuesIn(text).has("trouble")) ? FACTORS.trouble : 1;
  return passages.flatMap(({ text, isPasted }) => {
    const cues = cuesIn(isPasted ? "" : text);
    const words = wordsIn(text).map((word) => index.correct(word));
    const mentions = mentionsIn(words, isPasted);
    const pairs = Array.from(new Set(pairsIn(words)), (term): Mention => [{ term, weight: WEIGHTS.pair }]);
    const factor = (isPasted ? FACTORS.pasted : 1) / Math.sqrt(Math.max(1, mentions.length / LONG_PASSAGE_WORDS));
    return Array.from(sharedWith(index, [...mentions, ...pairs]), ([entry, { sum, count }]): [Entry, number] => {
      const kindFactor = LESSON.has(entry.item) ? lessonFactor : requirementFactor(entry, cues);
      const keywordsFactor = KEYWORDS_FACTORS[count > 1 ? "severalMatches" : "oneMatch"] ** entry.keywordCoverage;
      return [entry, sum * factor * kindFactor * keywordsFactor * cueFactor(entry, cues)];
    });
  });
}

function cueFactor(entry: Entry, cues: ReadonlySet<Cue>): number {
  let factor = cues.has("addition") ? FACTORS.addition : 1;
  if (cues.has("amount") && entry.statesAmount) factor *= FACTORS.amount;
  for (const [cue, each] of ROUTINE_WORK) if (cues.has(cue) && !entry.cues.has(cue)) factor *= each;
  return factor;
}

function requirementFactor({ title }: Entry, cues: ReadonlySet<Cue>): number {
  let factor = (Math.max(1, title.length) / USUAL_TITLE_WORDS) ** EXPONENTS.titleWords;
  for (const cue of ["proposal", "policy"] as const) if (cues.has(cue)) factor *= FACTORS[cue];
  return factor;
}

function sharedWith(index: RecallIndex, mentions: readonly Mention[]): Map<Entry, Overlap> {
  const overlaps = new Map<Entry, Overlap>();
  for (const mention of mentions) {
    const best = new Map<Entry, number>();
    for (const { term, weight, unlessNoteHas } of mention) {
      const entries = index.entriesWith(term);
      const rarity = entries.size ** EXPONENTS.notesWithTerm;
      entries.forEach((prominence, entry) => {
        if (unlessNoteHas?.every((word) => word.weight === 0 || entry.terms.has(word.stem))) return;
        best.set(entry, Math.max(best.get(entry) ?? 0, weight * rarity * prominence));
      });
    }
    best.forEach((score, entry) => {
      const { sum, count } = overlaps.get(entry) ?? { sum: 0, count: 0 };
      overlaps.set(entry, { sum: sum + score, count: count + 1 });
    });
  }
  return overlaps;
}

function mentionsIn(words: readonly Word[], isPasted: boolean): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const { stem, weight } of words)
    if (weight > 0) mentions.set(stem, [{ term: stem, weight: weight * WEIGHTS.word }]);
  // A product's name in a log or in code proposes nothing.
  const phrases = isPasted ? [] : topicsIn(words);
  phrases.sort((a, b) => Number(b.isChoice) - Number(a.isChoice) || b.weight - a.weight);
  const topics = new Set<number>();
  for (const { topic, words, isChoice, weight } of phrases) {
    // A topic counts once, by the phrase that says most.
    if (topics.has(topic)) continue;
    topics.add(topic);
    const { stem } = words.find((word) => word.weight > 0) ?? words[0]!;
    // A word that the note has too counts as that word, and gains nothing from having synonyms.
    const unlessNoteHas = isChoice ? undefined : words;
    const toChoice = isChoice ? WEIGHTS.choiceToChoice : WEIGHTS.topicToChoice;
    const toTopic = isChoice ? WEIGHTS.choiceToTopic : WEIGHTS.topicToTopic;
    mentions.set(stem, [
      ...(mentions.get(stem) ?? []),
      { term: topicKey(topic, true), weight: weight * toChoice, unlessNoteHas },
      { term: topicKey(topic, false), weight: weight * toTopic, unlessNoteHas },
    ]);
  }
  return [...mentions.values()];
}
