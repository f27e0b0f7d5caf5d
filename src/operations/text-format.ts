import type { Named } from "../domain/phrase";
import { formatSideEffects } from "../domain/side-effects";
import { fenced } from "../formats/note-text";
import { proseLines } from "../notes/prose";

const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/g;
const UNINDENTED_BREAK = /(?:\r\n|\r(?!\n)|[\n\u2028\u2029])(?! {2})/g;

/** A property that was typed by hand may hold anything. */
const oneLine = (text: string): string => text.replace(LINE_BREAK, " ");

export function label({ id, title }: Named): string {
  return oneLine(`${title} (${id})`);
}

export function sideEffectsText(result: unknown): string {
  return lines(...formatSideEffects(result, "agent").map((line) => clip(line, 1_500)));
}

export function count(number: number, singular: string, plural = `${singular}s`): string {
  return `${number} ${number === 1 ? singular : plural}`;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** One line of at most `length` characters; an ellipsis shows where it was cut. */
export function clip(text: string, length: number): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trim();
  const isWhole = line.length <= length && text.length <= length * 4;
  return isWhole ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The first of a list that may be long, and how long it is. */
export interface Truncated<T> {
  readonly total: number;
  readonly first: readonly T[];
}

export function truncate<T, R>(values: readonly T[], max: number, describe: (value: T) => R): Truncated<R> {
  return { total: values.length, first: values.slice(0, max).map(describe) };
}

export function inline({ total, first }: Truncated<Named>): string {
  return first.map(label).join(", ") + (total > first.length ? ` and ${total - first.length} more` : "");
}

/** A bulleted list within a budget of characters, saying how many were left out and how to see them. */
export function bullets<T>(list: Truncated<T>, line: (value: T) => string, rest = "", budget = Infinity): string {
  const shown: string[] = [];
  let charsLeft = budget;
  for (const value of list.first) {
    const text = `- ${line(value).replace(UNINDENTED_BREAK, "\n  ")}`;
    charsLeft -= text.length + 1;
    if (charsLeft < 0) break;
    shown.push(text);
  }
  if (list.total > shown.length) shown.push(`- … ${list.total - shown.length} more${rest && `: ${rest}`}`);
  return shown.join("\n");
}

export function untruncated<T>(values: readonly T[]): Truncated<T> {
  return { total: values.length, first: values };
}

type Part = string | false | undefined | null | 0;

export function lines(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n");
}

export function paragraphs(...parts: Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function joinFacts(...parts: Part[]): string {
  return oneLine(parts.filter(Boolean).join(" · "));
}

export function section(heading: string, content: Part): string {
  return content ? `## ${heading}\n${content}` : "";
}

/** So that a later line of someone's text is never taken for a line of the reply. */
export function indented(text: string): string {
  return text.trim().replace(LINE_BREAK, "\n  ");
}

/** Someone's text, unchanged. It is fenced if a line of it could be taken for the reply's own. */
export function verbatim(text: string): string {
  const needsFence = proseLines(text).some((line) =>
    /^(?:#|```|~~~|\[Page |(?:Next|Started|Notice): )/m.test(line.text),
  );
  return needsFence ? fenced(text, "markdown") : text;
}

/** `clip`, and if that cuts the text, the call that gives all of it. */
export function excerpt(text: string, length: number, call: string): string {
  const line = clip(text, length);
  return line.endsWith("…") && line !== text ? `${line} [all of it: ${call}]` : line;
}
