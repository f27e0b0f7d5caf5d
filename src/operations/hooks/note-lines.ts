import { lessonText } from "../../domain/lessons";
import { bodyOf } from "../../domain/note";
import { LESSON, type Lesson, type Requirement } from "../../domain/plan/item";
import { clip, label, lines } from "../text-format";

// Fits requirements and lessons into a number of characters. Their words stay inside quotes or after their kind, so
// that none can pass for a hook's own.

export type QuotedNote = Requirement | Lesson;

const MIN_TEXT_CHARS = 250;
const MAX_TEXT_CHARS = 700;
const TEXT_STEP_CHARS = 50;
const TITLE_CHARS = 120;
const TITLES_LEAD = "- By title only (get_doc has the text): ";

export const textOf = (item: QuotedNote): string => (LESSON.has(item) ? lessonText(item) : bodyOf(item.note).trim());

interface Quotes {
  readonly text: string;
  readonly quoted: readonly QuotedNote[];
}

/** The first notes, a line each. Long texts are cut, down to a minimum, before any note is left out. */
export function quoteWithin(notes: readonly QuotedNote[], room: number, maxTextChars = MAX_TEXT_CHARS): Quotes {
  const cutTo = (textChars: number): string[] => fitting(notes, room, (note) => `${lineFor(note, textChars)}\n`);
  let textChars = cutTo(MIN_TEXT_CHARS).length < notes.length ? MIN_TEXT_CHARS : maxTextChars;
  while (textChars > MIN_TEXT_CHARS && cutTo(textChars).length < notes.length) textChars -= TEXT_STEP_CHARS;
  const shown = cutTo(textChars);
  return { text: shown.join("").trimEnd(), quoted: notes.slice(0, shown.length) };
}

/** If not all can be quoted, as many as fit are named, and the first are quoted in any room that this leaves. */
export function quoteOrName(notes: readonly QuotedNote[], room: number): Quotes & { named: readonly QuotedNote[] } {
  const most = quoteWithin(notes, room);
  if (most.quoted.length === notes.length) return { ...most, named: [] };
  for (let count = most.quoted.length; ; count--) {
    const quoted = notes.slice(0, count);
    const quotes = lines(...quoted.map((note) => lineFor(note, MIN_TEXT_CHARS)));
    const left = room - quotes.length - TITLES_LEAD.length;
    const titles = fitting(notes.slice(count), left, ({ title }) => `"${withoutQuotes(title, TITLE_CHARS)}" `);
    if (count > 0 && count + titles.length < notes.length) continue;
    const text = lines(quotes, titles.length > 0 && TITLES_LEAD + titles.join("").trimEnd());
    return { text, quoted, named: notes.slice(count, count + titles.length) };
  }
}

function fitting(notes: readonly QuotedNote[], room: number, format: (note: QuotedNote) => string): string[] {
  const texts: string[] = [];
  for (const note of notes) {
    const text = format(note);
    if ((room -= text.length) < 0) break;
    texts.push(text);
  }
  return texts;
}

const withoutQuotes = (text: string, maxChars: number): string => clip(text, maxChars).replaceAll('"', "'");

function lineFor(item: QuotedNote, textChars: number): string {
  const [id, title] = [clip(item.id, 60), clip(item.title, TITLE_CHARS)];
  const name = LESSON.has(item) ? `Lesson (${id})` : `${item.note.kind} ${label({ id, title })}`;
  const text = withoutQuotes(textOf(item), textChars);
  return text ? `- ${name}: "${text}"${text.endsWith("…") ? " [get_doc has the rest]" : ""}` : `- ${name}`;
}
