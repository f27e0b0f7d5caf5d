import { indentConflictExamples } from "./conflicts";
import { parseBlocks } from "./markdown/blocks";
import { LOG_HEADING, mayHaveComment } from "./markdown/comments";
import { readVisible } from "./markdown/lines";
import { mapSpans, nextLineStart } from "./markdown/spans";
import type { Span } from "./properties/property";

export interface Line extends Span {
  /** Without its line end, which `end` includes. */
  readonly text: string;
}

/** The lines outside code fences. A fence that is never closed hides nothing. */
export function proseLines(text: string): Line[] {
  const fenceEnds = new Map(/```|~~~/.test(text) ? parseBlocks(text).fences.map(({ start, end }) => [start, end]) : []);
  const lines: Line[] = [];
  for (let start = 0; start < text.length;) {
    const end = fenceEnds.get(start) ?? nextLineStart(text, start);
    if (!fenceEnds.has(start)) lines.push({ text: text.slice(start, end).trimEnd(), start, end });
    start = end;
  }
  return lines;
}

export interface Section extends Span {
  readonly title: string;
  readonly level: number;
  /** Where the text below the heading begins. */
  readonly contentStart: number;
}

const MAY_HAVE_HEADING = /#|^ {0,3}(?:=+|-+)[ \t\r]*$/m;

/** Each runs to the next heading of its level or a higher one. A heading in a list or a quote begins none. */
export function sectionsOf(text: string): Section[] {
  if (!MAY_HAVE_HEADING.test(text)) return [];
  const sections: Section[] = [];
  const open: { level: number; end: number }[] = [];
  let isInLog = false;
  for (const { text: title, block, isFirst } of readVisible(text).lines) {
    const level = block.headingLevel;
    if (!level || !isFirst || block.container) continue;
    const source = text.slice(block.start, block.end);
    // A remark with a rule below it reads as an underlined heading, which would cut off the later entries.
    if (isInLog && !/^\s*#{1,6}[ \t]/.test(source)) continue;
    if (level <= 2) isInLog = LOG_HEADING.test(source);
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.end = block.start;
      open.pop();
    }
    const section = { title, level, start: block.start, contentStart: block.end, end: text.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** Every write to a task looks for its log under the lock, and the parser would be a quarter of that time. */
const LOG_AT_END = /^(## Log\n)[^#]*$(?![^])/m;
/** What could hide a heading, or end a line in another way. */
const NEEDS_PARSER = /```|~~~|%%|[<\r\u2028\u2029]/;

/** The last "## Log", since a description may have a section of that name too. */
export function logSectionOf(body: string): Section | undefined {
  if (!LOG_HEADING.test(body)) return undefined;
  const usual = NEEDS_PARSER.test(body) ? null : LOG_AT_END.exec(body);
  if (usual) {
    const [start, contentStart] = [usual.index, usual.index + usual[1]!.length];
    return { title: "Log", level: 2, start, contentStart, end: body.length };
  }
  return sectionsOf(body).findLast(({ start, contentStart }) => LOG_HEADING.test(body.slice(start, contentStart)));
}

/** The text without its `%% %%` and `<!-- -->` comments. */
export function withoutComments(text: string): string {
  return mayHaveComment(text) ? mapSpans(text, readVisible(text).comments, () => "") : text;
}

/** `text` with `addition` as a new last paragraph. */
export function appendParagraph(text: string, addition: string, eol: string): string {
  if (text.trim() === "") return text.slice(0, text.lastIndexOf("\n") + 1) + asLines(addition, eol);
  const gap = /\n\r?\n$/.test(text) ? "" : text.endsWith("\n") ? eol : eol + eol;
  return text + gap + asLines(addition, eol);
}

/**
 * Text as it is written into a note: in the note's own line ends, ending in one, and with any example of conflict
 * markers indented.
 */
export function asLines(text: string, eol: string): string {
  const trimmed = indentConflictExamples(text.trimEnd());
  return trimmed === "" ? "" : trimmed.replace(/\r?\n/g, eol) + eol;
}
