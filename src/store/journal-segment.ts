import { parseEntry, type JournalEntry } from "./journal-entry";

const NAME = /^\d{10}-\w+\.jsonl$/;
const DIGITS = 10;
/** The newest segment is read after every change, so it is kept short. */
export const MAX_SEGMENT_ENTRIES = 25;
export const MAX_SEGMENT_CHARS = 50_000;

export const isSegmentName = (name: string): boolean => NAME.test(name);

/** The number of a segment's first entry, counted from the journal's start. */
export const firstNumberIn = (name: string): number => Number(name.slice(0, DIGITS));

/** `tag` is random, so that a deleted and recreated journal doesn't reuse a name. */
export const segmentName = (firstNumber: number, tag: string): string =>
  `${String(firstNumber).padStart(DIGITS, "0")}-${tag}.jsonl`;

/** One file of the journal, as it was read. */
export class JournalSegment {
  /** One for each finished change. */
  readonly lines: readonly string[];
  /** The text after the last line break: a change in progress, or the remains of one that failed. */
  readonly tail: string;

  constructor(
    readonly name: string,
    readonly text: string,
    /** False for a file that must not be added to, such as a link or one that could not be read. */
    readonly isAppendable = true,
  ) {
    const lines = text.split("\n");
    this.tail = lines.pop() ?? "";
    this.lines = lines;
  }

  get pending(): JournalEntry | undefined {
    return this.tail.endsWith("}") ? parseEntry(this.tail) : undefined;
  }

  get hasRoom(): boolean {
    return (
      this.isAppendable &&
      this.tail === "" &&
      this.lines.length < MAX_SEGMENT_ENTRIES &&
      this.text.length < MAX_SEGMENT_CHARS
    );
  }

  /** A segment with no entry still takes a number, which keeps the names in order. */
  get nextNumber(): number {
    return firstNumberIn(this.name) + Math.max(1, this.lines.length);
  }
}
