import { digest } from "../../domain/ids";
import { bodyOf } from "../../domain/note";
import { LESSON, REQUIREMENT } from "../../domain/plan/item";
import type { DiskFile, Session } from "../session";
import { lines } from "../text-format";
import { markSaid, reserveToSay, saidSoFar } from "./context-log";
import { MAX_HOOK_CHARS } from "./hook-call";
import { quoteOrName, quoteWithin, textOf, type QuotedNote } from "./note-lines";

// Requirements and lessons as hooks quote them: each once in a context, and within a hook's limit.

/** A reply that has this much of a note's text has told the agent of it, and says where to read the rest. */
const SHOWN_CHARS = 100;

/** A note that has been reworded is new again. */
const keyOf = (item: QuotedNote): string => digest(`${item.id}\n${item.title}\n${bodyOf(item.note).trim()}`);
const offeredKeyOf = (item: QuotedNote): string => `offered ${digest(item.id)}`;

export interface Quotation {
  /** Our own words, which come first. */
  readonly intro?: string;
  /** Says what the notes are. */
  readonly heading: string;
  /** Most important first. */
  readonly notes: readonly QuotedNote[];
  /** The call that lists those that don't fit. */
  readonly more: string;
  /** These get the room that the others leave. If they are many, they are named without their text, once. */
  readonly isGeneral?: (note: QuotedNote) => boolean;
  /** The pointer to `more` stands from then on for the general notes that there was no room to name. */
  readonly isOfferedOnce?: boolean;
  /** Of each note that is not general. */
  readonly maxTextChars?: number;
  /** Names the event, so that two sets of hooks don't both answer it. */
  readonly eventKey?: string;
}

/** The notes that the caller hasn't been told yet, as far as they fit. Undefined if there is nothing to say. */
export async function quoteNewNotes(session: Session, quotation: Quotation): Promise<string | undefined> {
  const { intro, heading, notes, more, isGeneral = () => false, isOfferedOnce, maxTextChars, eventKey } = quotation;
  if (notes.length === 0 && !intro) return undefined;
  const said = await saidSoFar(session);
  const unsaid = [...new Set(notes)].filter(
    (note) => !(isGeneral(note) && said.has(offeredKeyOf(note))) && !said.has(keyOf(note)),
  );
  if (unsaid.length === 0 && !intro) return undefined;

  const head = lines(intro, unsaid.length > 0 && `${heading}, quoted from the plan's notes (Vault Architect):`);
  const pointer = (left: number): string => `- … ${left} more: ${more}`;
  const room = MAX_HOOK_CHARS - head.length - pointer(unsaid.length).length - 2;
  const [specific, general] = [unsaid.filter((note) => !isGeneral(note)), unsaid.filter(isGeneral)];
  const first = quoteWithin(specific, room, maxTextChars);
  const rest = quoteOrName(first.quoted.length < specific.length ? [] : general, room - first.text.length - 1);
  const quoted = [...first.quoted, ...rest.quoted];
  const keys = [...quoted.map(keyOf), ...rest.named.map(offeredKeyOf), ...(eventKey ? [digest(eventKey)] : [])];
  if (!(await reserveToSay(session, keys))) return undefined;
  if (isOfferedOnce && rest.named.length > 0)
    await markSaid(session, general.slice(rest.quoted.length).map(offeredKeyOf));
  const left = unsaid.length - quoted.length - rest.named.length;
  return lines(head, first.text, rest.text, left > 0 && pointer(left));
}

/** An agent knows the text of a note that its own editing tool has just written. */
export async function markNoteWritten(session: Session, file: DiskFile): Promise<void> {
  const path = file.pathInVault();
  const item = path === undefined ? undefined : session.store.index.plans.map((plan) => plan.at(path)).find(Boolean);
  if (item && (LESSON.has(item) || REQUIREMENT.has(item))) await markSaid(session, [keyOf(item)]);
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
