import { bodyOf, type Note } from "../note";
import type { Lesson, Requirement } from "../plan/item";
import type { Plan } from "../plan/plan";
import { SpellChecker } from "./spelling";
import { pairsIn, topicKey, topicsIn, wordsIn } from "./terms";
import { TOPIC_WORDS, type Word } from "./vocabulary";

/** A note says what it is about near its start. */
const MAX_BODY_CHARS = 1_500;
const PROMINENCE = { title: 1, ruledOut: 0.97, statement: 0.9, body: 0.8 };
/** A clause that limits or rejects something names what a prompt may later propose. */
const RULES_OUT = /\b(?:no|not|never|only|instead|rather than|rejected|ruled out|dropped)\b|n['’]t\b/i;

export interface Entry {
  readonly item: Requirement | Lesson;
  /** As it was when it was indexed. */
  readonly note: Note;
  readonly title: readonly Word[];
  /** For each stem, pair and topic, how prominent it is: 1 in the title, and less in the text. */
  readonly terms: ReadonlyMap<string, number>;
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

  get size(): number {
    return this.entries.size;
  }

  /** The entries that have a term, each with its prominence there. None for a term too widespread to tell them apart. */
  entriesWith(term: string): ReadonlyMap<Entry, number> {
    const entries = this.byTerm.get(term) ?? NO_ENTRIES;
    return entries.size > 20 + this.size / 4 ? NO_ENTRIES : entries;
  }

  /** 1 for a term of one note, and less the more notes have it. A note that has it by the way counts for little. */
  rarityOf(term: string): number {
    let count = 0;
    for (const prominence of this.entriesWith(term).values()) count += prominence ** 2;
    // The 5 keeps a term of two notes fairly rare in a plan that has only a few.
    return 1 - Math.log(Math.max(1, count)) / Math.log(this.size + 5);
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
  const body = wordsIn(text.slice(0, MAX_BODY_CHARS));
  const terms = new Map<string, number>();
  const add = (words: readonly Word[], prominence: number): void => {
    for (const { stem, weight } of words) if (weight > 0) terms.set(stem, prominence);
    for (const pair of pairsIn(words).keys()) terms.set(pair, prominence);
    for (const { topic, isChoice, weight } of topicsIn(words)) {
      const key = topicKey(topic, isChoice);
      terms.set(key, Math.max(terms.get(key) ?? 0, prominence * Math.sqrt(weight)));
    }
  };
  // The longer a text is, the more words it has by the way.
  add(body, PROMINENCE.body * Math.min(1, 30 / body.length) ** 0.25);
  const statement = statementIn(text);
  add(wordsIn(statement), PROMINENCE.statement);
  const clauses = statement.split(/[.,;:] /).filter((clause) => RULES_OUT.test(clause));
  for (const clause of clauses)
    add(
      wordsIn(clause).filter(({ weight }) => weight === 1),
      PROMINENCE.ruledOut,
    );
  add(title, PROMINENCE.title);
  return { item, note, title, terms };
}

/** Where a note says what holds: its first paragraph, or in a decision record the one under "Decision". */
function statementIn(body: string): string {
  const heading = /^(?:#+ |\*\*)Decision\b.*$/im.exec(body);
  const start = heading ? heading.index + heading[0].length : 0;
  return /^[^#\s].{0,200}\b/m.exec(body.slice(start, start + MAX_BODY_CHARS))?.[0] ?? "";
}
