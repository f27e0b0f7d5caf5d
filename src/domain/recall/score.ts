import { groupBy } from "../multimap";
import { isChore, isProposal, withoutScreenParts } from "./intent";
import type { Passage } from "./passages";
import type { Entry, RecallIndex } from "./recall-index";
import { pairsIn, topicKey, topicsIn, wordsIn } from "./terms";
import type { TopicPhrase, Word } from "./vocabulary";

// The unit is one uncommon word that a prompt shares with a title. The numbers were fitted to test/domain/recall.
const WEIGHTS = {
  /** Two words that are next to each other on both sides, on top of the words themselves. */
  pair: 0.75,
  /** The prompt names a choice ("Mongo"), and the note a choice ("Postgres") or the topic ("database"). */
  choiceToChoice: 2,
  choiceToTopic: 1.4,
  /** The prompt names only the topic. */
  topicToChoice: 1.3,
  topicToTopic: 1.1,
};
const FACTORS = { proposal: 1.4, chore: 0.6, pasted: 0.7, wholeTitle: 1.5 };

/** One thing that a passage mentions, as the terms that would match it. Only the best match counts for a note. */
type Mention = (readonly [term: string, weight: number])[];

/** The entries that a passage bears on with at least `minScore`, each with its score. */
export function scoreEntries(index: RecallIndex, passage: Passage, minScore: number): [Entry, number][] {
  const words = wordsIn(withoutScreenParts(passage.text)).map((word) => index.correct(word));
  const sums = new Map<Entry, number>();
  for (const mention of mentionsIn(words, passage)) {
    matchesOf(index, mention).forEach((score, entry) => sums.set(entry, (sums.get(entry) ?? 0) + score));
  }
  const factor = factorFor(passage) / chanceFactor(totalWeight(words), index.size);
  const stems = new Set(words.map(({ stem }) => stem));
  const scores: [Entry, number][] = [];
  sums.forEach((sum, entry) => {
    if (sum * factor * FACTORS.wholeTitle < minScore) return;
    const shareOfTitle =
      totalWeight(entry.title.filter(({ stem }) => stems.has(stem))) / (totalWeight(entry.title) || 1);
    const score = sum * factor * (1 + (FACTORS.wholeTitle - 1) * shareOfTitle);
    if (score >= minScore) scores.push([entry, score]);
  });
  return scores;
}

const totalWeight = (words: readonly Word[]): number => words.reduce((sum, { weight }) => sum + weight, 0);

function factorFor({ text, isPasted }: Passage): number {
  if (isPasted) return FACTORS.pasted;
  return isProposal(text) ? FACTORS.proposal : 1;
}

/** The more words and the more notes there are, the more they share by chance. */
function chanceFactor(passageWeight: number, entryCount: number): number {
  return Math.max(1, passageWeight / 5) ** 0.25 * Math.max(1, entryCount / 10) ** 0.06;
}

function matchesOf(index: RecallIndex, mention: Mention): Map<Entry, number> {
  const best = new Map<Entry, number>();
  for (const [term, weight] of mention) {
    const rarity = index.rarityOf(term);
    index.entriesWith(term).forEach((prominence, entry) => {
      best.set(entry, Math.max(best.get(entry) ?? 0, weight * rarity * prominence));
    });
  }
  return best;
}

function mentionsIn(words: readonly Word[], { text, isPasted }: Passage): Mention[] {
  // A product's name in a log or in code proposes nothing.
  const phrases = isPasted ? [] : topicsIn(words);
  const inTopics = new Set(singleWordsIn(phrases).map(({ stem }) => stem));
  // A topic that a chore raises counts in full.
  const factor = isChore(text) ? FACTORS.chore : 1;
  const others = words.filter(({ stem, weight }) => weight > 0 && !inTopics.has(stem));
  return [
    ...[...groupBy(phrases, ({ topic }) => topic)].map(([topic, each]) => topicMention(topic, each)),
    ...[...new Map(others.map(({ stem, weight }) => [stem, weight * factor]))].map((term) => [term]),
    ...[...pairsIn(words)].map(([pair, weight]): Mention => [[pair, weight * WEIGHTS.pair * factor]]),
  ];
}

const singleWordsIn = (phrases: readonly TopicPhrase[]): Word[] =>
  phrases.flatMap(({ words }) => (words.length === 1 ? words : []));

/** A topic's words are part of its mention, so that a shared word does not count a second time as a shared topic. */
function topicMention(topic: number, phrases: readonly TopicPhrase[]): Mention {
  const weight = Math.max(...phrases.map((phrase) => phrase.weight));
  const hasChoice = phrases.some(({ isChoice }) => isChoice);
  return [
    [topicKey(topic, true), weight * (hasChoice ? WEIGHTS.choiceToChoice : WEIGHTS.topicToChoice)],
    [topicKey(topic, false), weight * (hasChoice ? WEIGHTS.choiceToTopic : WEIGHTS.topicToTopic)],
    ...singleWordsIn(phrases).map((word) => [word.stem, word.weight] as const),
  ];
}
