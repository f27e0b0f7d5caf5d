import { mayHaveComment } from "../../notes/markdown/comments";
import { readVisible } from "../../notes/markdown/lines";

export interface OutlineLine {
  readonly number: number;
  readonly text: string;
  readonly indent: number;
  /** `verbatim` lines continue a code block or a comment, whatever they look like. */
  kind: "blank" | "text" | "verbatim" | "bullet" | "heading" | "underline";
  /** What follows the bullet or the heading's marks. */
  content: string;
  /** A heading's, from 1 to 6. */
  rank: number;
}

/** A checkbox starts an item also where it was typed with no bullet, or no space after it. */
const BULLET = /^[ \t]*(?:(?:[-*+•]|\d{1,9}[.)])[ \t\u00A0]+(?=\S)|[-*]?(?=\[[ xX]\] ))/;
const HEADING = /^[ \t]*(#{1,6})[ \t\u00A0]+(?=\S)/;
const RULE = /^[-* \t]+$/;

/** Says what each line of a markdown text is. */
export async function readLines(markdown: string): Promise<OutlineLine[]> {
  const typed = markdown.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const margin = typed.reduce((least, text) => (text.trim() ? Math.min(least, indentOf(text)) : least), Infinity);
  const lines = typed.map((text, index) => readLine(outdent(text, margin), index + 1));
  // A lone line lies in no block, so creating one node never loads the parser.
  if (lines.filter((line) => line.kind !== "blank").length > 1) await markBlocks(lines);
  if (mayHaveComment(markdown)) markComments(lines);
  return lines;
}

/** A line that starts inside a comment is no item, and neither is a bullet that holds only a comment. */
function markComments(lines: OutlineLine[]): void {
  const { comments } = readVisible(lines.map((line) => line.text).join("\n"));
  let [start, next] = [0, 0];
  for (const line of lines) {
    while (next < comments.length && comments[next]!.end <= start) next++;
    const { start: opens = Infinity, end: closes = 0 } = comments[next] ?? {};
    const end = start + line.text.trimEnd().length;
    if (opens < start) line.kind = "verbatim";
    else if (line.kind === "bullet" && opens === end - line.content.length && closes >= end) line.kind = "text";
    start += line.text.length + 1;
  }
}

function readLine(text: string, number: number): OutlineLine {
  const line: OutlineLine = { number, text, indent: indentOf(text), kind: "text", content: text.trim(), rank: 0 };
  if (!line.content) return { ...line, kind: "blank" };
  const heading = HEADING.exec(text);
  if (heading) {
    const content = text.slice(heading[0].length).trim();
    return { ...line, kind: "heading", rank: heading[1]!.length, content: content.replace(/ #+$/, "").trim() };
  }
  const bullet = RULE.test(text) ? null : BULLET.exec(text);
  return bullet ? { ...line, kind: "bullet", content: text.slice(bullet[0].length).trim() } : line;
}

async function markBlocks(lines: OutlineLine[]): Promise<void> {
  const { markdownBlocks } = await import("./markdown-blocks");
  for (const { type, tag, map, level, content } of markdownBlocks(lines.map((line) => line.text).join("\n"))) {
    const first = map && lines[map[0]];
    if (!first) continue;
    if (type === "heading_open" && level === 0 && first.kind === "text" && map[1] - map[0] === 2) {
      first.kind = "heading";
      first.rank = Number(tag.slice(1));
      lines[map[0] + 1]!.kind = "underline";
    }
    const isComment = type === "html_block" && content.trimStart().startsWith("<!--");
    // People indent bullets further than markdown allows, so a block that starts with one is still a list.
    if ((type === "fence" || type === "code_block" || isComment) && first.kind !== "bullet") {
      first.kind = "text";
      for (const line of lines.slice(map[0] + 1, map[1])) line.kind = "verbatim";
    }
  }
}

const widthAfter = (width: number, space: string): number => (space === "\t" ? width + 4 - (width % 4) : width + 1);

function indentOf(text: string): number {
  let width = 0;
  for (let at = 0; text[at] === " " || text[at] === "\t"; at++) width = widthAfter(width, text[at]!);
  return width;
}

/** Takes up to `columns` of indentation off a line. */
export function outdent(text: string, columns: number): string {
  let at = 0;
  for (let width = 0; width < columns && (text[at] === " " || text[at] === "\t"); at++) {
    width = widthAfter(width, text[at]!);
  }
  return text.slice(at);
}
