import type { Token } from "markdown-it";
import type { Span } from "../properties/property";
import { markdownParser } from "./parser";

/** A paragraph, heading, table row or link definition. Its span is of whole lines. */
export interface TextBlock extends Span {
  /** Its text on each line, without list, quote and heading markers. */
  readonly lines: readonly Span[];
  /** 1 to 6 for a heading. */
  readonly headingLevel: number | undefined;
  /** The innermost list item or quote around it. */
  readonly container: Span | undefined;
  /** Whether it is the first thing in a list item. */
  readonly startsItem: boolean;
  /** Whether it is a link's definition, such as `[shot]: shot.png`. */
  readonly isDefinition: boolean;
}

export interface Blocks {
  /** What the parser was given. Its offsets are those of the text. */
  readonly source: string;
  readonly blocks: readonly TextBlock[];
  readonly fences: readonly Span[];
}

const READ_AS_SPACE = ["\r", "\0", "\u00a0", "\ufeff"];
const ENTRY_WITH_FENCE = /^- \d{4}-\d\d-\d\d \d\d:\d\d [^\n`~[]*: (`{3,}|~{3,})[\w+#-]* ?(?=\n {4})/gm;
const FOOTNOTE_LABEL = /^\[\^[^\s[\]]+\]:/gm;

/** Changes no offset. */
function normalize(text: string): string {
  // Pasted text has no-break spaces after its list markers.
  const spaced = `${READ_AS_SPACE.reduce((result, character) => result.replaceAll(character, " "), text)}\n`;
  // A log entry whose text begins with a fence has its time and name in front of that.
  const fenced = spaced.replace(ENTRY_WITH_FENCE, (line, fence: string) => `- ${fence}`.padEnd(line.length));
  // A footnote's later paragraphs are indented like a list item's, and would otherwise be read as code.
  return fenced.replace(FOOTNOTE_LABEL, (label) => "-   ".padEnd(label.length, "^"));
}

/** The text's blocks, in order. Code is in none of them. */
export function parseBlocks(text: string): Blocks {
  const source = normalize(text);
  const lineStarts = [0];
  for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  const startOf = (line: number): number => Math.min(lineStarts[line] ?? Infinity, text.length);
  const spanOf = ({ map }: Token): Span => ({ start: startOf(map?.[0] ?? 0), end: startOf(map?.[1] ?? 0) });
  // Tokens have line numbers and no columns, so a line's content is looked for in that line.
  const locate = (line: number, content: string): Span => {
    const start = startOf(line) + source.slice(startOf(line), startOf(line + 1)).lastIndexOf(content);
    return { start, end: start + content.length };
  };

  const blocks: TextBlock[] = [];
  const fences: Span[] = [];
  const containers: Span[] = [];
  const tokens = markdownParser().parse(source, {});
  tokens.forEach((token, at) => {
    const add = (content: string): void => {
      const lines = content.split("\n").map((line, row) => locate((token.map?.[0] ?? 0) + row, line.trim()));
      const { start, end } = spanOf(token);
      const headingLevel = token.type === "heading_open" ? Number(token.tag.slice(1)) : undefined;
      const startsItem = tokens[at - 1]?.type === "list_item_open";
      const isDefinition = token.type === "reference_definition";
      blocks.push({ start, end, lines, headingLevel, container: containers.at(-1), startsItem, isDefinition });
    };
    switch (token.type) {
      case "list_item_open":
      case "blockquote_open":
        return containers.push(spanOf(token));
      case "list_item_close":
      case "blockquote_close":
        return containers.pop();
      case "fence":
        return fences.push(spanOf(token));
      case "paragraph_open":
      case "heading_open":
        return add(tokens[at + 1]?.content ?? "");
      case "tr_open":
      case "reference_definition":
        return add(source.slice(spanOf(token).start, spanOf(token).end).trimEnd());
    }
  });
  return { source, blocks, fences };
}

/** From the start of a block's text to its end. */
export function contentOf({ lines }: TextBlock): Span {
  return { start: lines[0]?.start ?? 0, end: lines.at(-1)?.end ?? 0 };
}
