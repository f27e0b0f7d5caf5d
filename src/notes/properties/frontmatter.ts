import { LIMITS } from "../../domain/limits";
import type { Fault } from "../../domain/note";
import { readPlainLines } from "./plain-lines";
import type { Properties, Span } from "./property";
import { readYamlLines } from "./yaml-lines";

/** Spans the lines between the two `---`. */
export interface Frontmatter extends Span {
  readonly properties: Properties;
  readonly bodyStart: number;
  /** Set when the properties are only what could be salvaged. */
  readonly fault?: Fault;
}

const OPENING = /\uFEFF?(?:[ \t]*\r?\n)*---[ \t]*\r?\n/y;
const CLOSING = /\n---[ \t]*(?:\r?\n|$)/g;
/** A title or a conflict marker above the properties. */
const LATE_OPENING = /\uFEFF?(?:#+ |<{7})[^\n]*\n(?:[ \t]*\r?\n)*---[ \t]*\r?\n/y;

function endOfMatch(pattern: RegExp, text: string): number | undefined {
  pattern.lastIndex = 0;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export function readFrontmatter(text: string): Frontmatter | undefined {
  const opening = endOfMatch(OPENING, text);
  const start = opening ?? endOfMatch(LATE_OPENING, text);
  if (start === undefined) return /^---\r[^\n]/.test(text) ? withBareReturns(text) : undefined;
  CLOSING.lastIndex = start - 1;
  const closing = CLOSING.exec(text);
  const end = closing ? closing.index + 1 : text.length;
  const bodyStart = closing ? CLOSING.lastIndex : start;
  const tooLong = end - start > LIMITS.propertiesChars;
  const { properties, whole } = readPlainLines(text, { start, end: tooLong ? start + LIMITS.propertiesChars : end });
  const salvaged = (message: string, fix: string, offset: number): Frontmatter => {
    return { start, end, bodyStart, properties, fault: { message, fix, line: lineAt(text, offset) } };
  };

  if (opening === undefined) return salvaged("There is text above the properties", "Move it below them", 0);
  if (!closing) return salvaged("The properties have no closing ---", "Add a line of --- after them", 0);
  if (tooLong) return salvaged(`The properties pass ${LIMITS.propertiesChars} characters`, "Move text to the body", 0);
  if (whole) return { start, end, bodyStart, properties };
  const read = readYamlLines(text, { start, end });
  if (read instanceof Map) return { start, end, bodyStart, properties: read };
  const fix = "Correct the line; a value with special characters needs double quotes";
  return salvaged(`Invalid YAML in the properties: ${read.message}`, fix, read.offset);
}

function withBareReturns(text: string): Frontmatter | undefined {
  const read = readFrontmatter(text.replaceAll("\r", "\n"));
  return read && { ...read, fault: { line: 1, message: "Its lines end in CR alone", fix: "Save it with LF or CRLF" } };
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

export function lineEndOf(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}
