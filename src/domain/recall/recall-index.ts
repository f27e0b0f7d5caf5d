import { bodyOf, type Note } from "../note";
import { LESSON, type Lesson, type Requirement } from "../plan/item";
import type { Plan } from "../plan/plan";
import { cuesIn, type Cue } from "./intent";
import { SpellChecker } from "./spelling";
import { pairsIn, topicKey, topicsIn, wordsIn } from "./terms";
import { TOPIC_WORDS, type Word } from "./vocabulary";

/** A note says what it is about near its start. */
const MAX_BODY_CHARS = 1_500;
const PROMINENCE = { keyword: 1.44, title: 1, statement: 0.81, topicOfKeyword: 0.54, body: 0.44 };
/** As many as agents are asked for. */
const FULL_KEYWORD_COUNT = 10;

export interface Entry {
  readonly item: Requirement | Lesson;
  /** As it was when it was indexed. */
  readonly note: Note;
  /** Its words that say something. */
  readonly title: readonly Word[];
  /** For each stem, pair of keyword stems and topic, how prominent it is: 1 in the title, and less in the text. */
  readonly terms: ReadonlyMap<string, number>;
  /** Those of its title. */
  readonly cues: ReadonlySet<Cue>;
  readonly statesAmount: boolean;
  /** From 0 without keywords to 1 with a full list. */
  readonly keywordCoverage: number;
}

const NO_ENTRIES: ReadonlyMap<Entry, number> = new Map();

/** An inverted index of a plan's active requirements and its lessons. An update reads only the notes that changed. */
export class RecallIndex {
  private readonly entries = new Map<Requirement | Lesson, Entry>();
  private readonly byTerm = new Map<string, Map<Entry, number>>();
  private readonly spelling = new SpellChecker();
  private version = -1;

  constructor(private readonly plan: Plan) {
    for (const word of TOPIC_WORDS) this.spelling.add(word);
  }

  /** The entries that have a term, each with its prominence there. None for a term too widespread to tell them apart. */
  entriesWith(term: string): ReadonlyMap<Entry, number> {
    const entries = this.byTerm.get(term) ?? NO_ENTRIES;
    return entries.size > 20 + this.entries.size / 4 ? NO_ENTRIES : entries;
  }

  /** The word that was most likely meant, among those of the titles and topics. */
  correct(word: Word): Word {
    return this.byTerm.has(word.stem) ? word : this.spelling.correct(word);
  }

  update(): void {
    const { nonNodeVersion, requirements, lessons } = this.plan;
    if (this.version === nonNodeVersion) return;
    this.version = nonNodeVersion;
    const items = new Set([...requirements.filter(({ note }) => note.status === "active"), ...lessons]);
    for (const [item, entry] of this.entries) if (!items.has(item) || item.note !== entry.note) this.remove(entry);
    for (const item of items) if (!this.entries.has(item)) this.add(entryFor(item));
  }

  private add(entry: Entry): void {
    this.entries.set(entry.item, entry);
    for (const word of entry.title) this.spelling.add(word);
    entry.terms.forEach((prominence, term) => {
      const entries = this.byTerm.get(term);
      if (entries) entries.set(entry, prominence);
      else this.byTerm.set(term, new Map([[entry, prominence]]));
    });
  }

  private remove(entry: Entry): void {
    this.entries.delete(entry.item);
    for (const term of entry.terms.keys()) {
      const entries = this.byTerm.get(term)!;
      entries.delete(entry);
      if (entries.size === 0) this.byTerm.delete(term);
    }
  }
}

function entryFor(item: Requirement | Lesson): Entry {
  const { note } = item;
  const title = wordsIn(note.title);
  const text = bodyOf(note);
  const statement = statementIn(text);
  const terms = new Map<string, number>();
  const add = (words: readonly Word[], prominence: number, topicProminence = prominence): void => {
    for (const { stem, weight } of words) if (weight > 0) terms.set(stem, prominence);
    for (const { topic, isChoice, weight } of topicsIn(words)) {
      const key = topicKey(topic, isChoice);
      terms.set(key, Math.max(terms.get(key) ?? 0, topicProminence * Math.min(1, weight)));
    }
  };
  const body = wordsIn(text.slice(0, MAX_BODY_CHARS));
  // The longer a text is, the more words it has by the way.
  add(body, PROMINENCE.body * Math.min(1, 80 / body.length) ** 0.25);
  add(wordsIn(statement), PROMINENCE.statement);
  // A lesson's title is usually just the start of its text.
  add(title, LESSON.has(item) ? PROMINENCE.statement : PROMINENCE.title);
  const keywords = (note.keywords?.slice(0, MAX_BODY_CHARS).split(/[,;、，]/) ?? []).map(wordsIn);
  for (const words of keywords) {
    // A keyword is already another word for the subject, so its own synonyms are often beside the point.
    add(words, PROMINENCE.keyword, PROMINENCE.topicOfKeyword);
    for (const pair of pairsIn(words)) terms.set(pair, PROMINENCE.keyword);
  }
  const statesAmount = cuesIn(`${note.title} ${statement}`).has("amount");
  return {
    item,
    note,
    title: title.filter(({ weight }) => weight > 0),
    terms,
    cues: cuesIn(note.title),
    statesAmount,
    keywordCoverage: Math.min(1, keywords.flat().length / FULL_KEYWORD_COUNT),
  };
}

/** Where a note says what holds: its first paragraph, or in a decision record the one under "Decision". */
function statementIn(body: string): string {
  const heading = /^(?:#+ |\*\*)Decision\b.*$/im.exec(body);
  const start = heading ? heading.index + heading[0].length : 0;
  return /^[^#\s].{0,200}\b/m.exec(body.slice(start, start + MAX_BODY_CHARS))?.[0] ?? "";
}
