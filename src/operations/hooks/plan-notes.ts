import { digest } from "../../domain/ids";
import { lessonText } from "../../domain/lessons";
import { bodyOf } from "../../domain/note";
import { LESSON, type Lesson, type Requirement } from "../../domain/plan/item";
import type { Session } from "../session";
import { clip, label, lines } from "../text-format";
import { markSaid, reserveToSay, saidSoFar } from "./context-log";
import { MAX_HOOK_CHARS } from "./hook-call";

// Requirements and lessons as hooks quote them: each once in a context, and within a hook's limit.

export type QuotedNote = Requirement | Lesson;

const MIN_TEXT_CHARS = 250;
const MAX_TEXT_CHARS = 700;
/** A reply that has this much of a note's text has told the agent of it, and says where to read the rest. */
const SHOWN_CHARS = 100;

const textOf = (item: QuotedNote): string => (LESSON.has(item) ? lessonText(item) : bodyOf(item.note).trim());

/** A note that has been reworded is new again. */
const keyOf = (item: QuotedNote): string => digest(`${item.id}\n${item.title}\n${bodyOf(item.note).trim()}`);
const leftOutKeyOf = (item: QuotedNote): string => `left-out ${digest(item.id)}`;

export interface Quotation {
  /** Our own words, which come first. */
  readonly intro?: string;
  /** Says what the notes are. */
  readonly heading: string;
  /** Most important first. */
  readonly notes: readonly QuotedNote[];
  /** The call that lists those that don't fit. */
  readonly more: string;
  /** These are offered once: if one doesn't fit, the pointer to `more` stands for it from then on. */
  readonly isOfferedOnce?: (note: QuotedNote) => boolean;
  /** Names the event, so that two sets of hooks don't both answer it. */
  readonly eventKey?: string;
}

/** The notes that the caller hasn't been told yet, as far as they fit. Undefined if there is nothing to say. */
export async function quoteNewNotes(session: Session, quotation: Quotation): Promise<string | undefined> {
  const { intro, heading, notes, more, isOfferedOnce = () => false, eventKey } = quotation;
  if (notes.length === 0 && !intro) return undefined;
  const said = await saidSoFar(session);
  const unsaid = [...new Set(notes)].filter(
    (note) => !(isOfferedOnce(note) && said.has(leftOutKeyOf(note))) && !said.has(keyOf(note)),
  );
  if (unsaid.length === 0 && !intro) return undefined;

  const head = lines(intro, unsaid.length > 0 && `${heading}, quoted from the plan's notes (Vault Architect):`);
  const pointer = (left: number): string => `- … ${left} more: ${more}`;
  let charsLeft = MAX_HOOK_CHARS - head.length - pointer(unsaid.length).length - 1;
  const textChars = Math.min(MAX_TEXT_CHARS, Math.max(MIN_TEXT_CHARS, Math.floor(charsLeft / unsaid.length) - 150));
  const shown: string[] = [];
  for (const note of unsaid) {
    const line = `- ${lineFor(note, textChars)}`;
    if ((charsLeft -= line.length + 1) < 0) break;
    shown.push(line);
  }
  const leftOut = unsaid.slice(shown.length);
  const keys = [...unsaid.slice(0, shown.length).map(keyOf), ...(eventKey ? [digest(eventKey)] : [])];
  if (!(await reserveToSay(session, keys))) return undefined;
  await markSaid(session, leftOut.filter(isOfferedOnce).map(leftOutKeyOf));
  return lines(head, ...shown, leftOut.length > 0 && pointer(leftOut.length));
}

/** One line, with the note's text in quotes, so that none of it can pass for the hook's own words. */
function lineFor(item: QuotedNote, textChars: number): string {
  const id = clip(item.id, 60);
  const name = LESSON.has(item) ? `Lesson (${id})` : `${item.note.kind} ${label({ id, title: clip(item.title, 120) })}`;
  const text = clip(textOf(item).replaceAll('"', "'"), textChars);
  return text ? `${name}: "${text}"${text.endsWith("…") ? " [get_doc has the rest]" : ""}` : name;
}

/** Remembers the notes whose text the agent has just read or written. */
export async function markNotesShown(session: Session, text: string): Promise<void> {
  const wordsOf = (some: string): string => some.replace(/[^\p{L}\p{N}]+/gu, "");
  const named = session.store.index.plans
    .flatMap((plan): QuotedNote[] => [...plan.requirements, ...plan.lessons])
    .filter(({ id }) => text.includes(id));
  const words = named.length > 0 ? wordsOf(text) : "";
  const shown = named.filter((note) => words.includes(wordsOf(textOf(note).slice(0, SHOWN_CHARS))));
  await markSaid(session, shown.map(keyOf));
}
