import type { Span } from "./properties/property";

export interface Line extends Span {
  /** Without its line end, which `end` includes. */
  readonly text: string;
}

/** The lines outside code fences. A fence that is never closed hides nothing. */
export function proseLines(text: string): Line[] {
  const lines: Line[] = [];
  let fence: { marker: string; from: number } | undefined;
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end).trimEnd();
    const marker = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    lines.push({ text: line, start, end });
    if (marker && !fence) fence = { marker, from: lines.length - 1 };
    else if (fence && marker?.startsWith(fence.marker) && line.trim() === marker) {
      lines.length = fence.from;
      fence = undefined;
    }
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

export function headingIn(line: string): { level: number; title: string } | undefined {
  const [, hashes, title] = /^(#{1,6})[ \t](.*)$/.exec(line) ?? [];
  return hashes && title ? { level: hashes.length, title: title.trim() } : undefined;
}

/** Each runs to the next heading of its level or a higher one. */
export function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  const open: { level: number; end: number }[] = [];
  for (const line of proseLines(text)) {
    const heading = headingIn(line.text);
    if (!heading) continue;
    for (let last = open.at(-1); last && last.level >= heading.level; last = open.at(-1)) {
      last.end = line.start;
      open.pop();
    }
    const section = { ...heading, start: line.start, contentStart: line.end, end: text.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** `text` with `addition` as a new last paragraph. */
export function appendParagraph(text: string, addition: string, eol: string): string {
  if (text.trim() === "") return text.slice(0, text.lastIndexOf("\n") + 1) + asLines(addition, eol);
  const gap = /\n\r?\n$/.test(text) ? "" : text.endsWith("\n") ? eol : eol + eol;
  return text + gap + asLines(addition, eol);
}

/** In the note's own line ends, and ending in one. */
export function asLines(text: string, eol: string): string {
  const trimmed = text.trimEnd();
  return trimmed === "" ? "" : trimmed.replace(/\r?\n/g, eol) + eol;
}
