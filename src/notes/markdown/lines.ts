import type { Span } from "../properties/property";
import { parseBlocks, type TextBlock } from "./blocks";
import { findComments } from "./comments";
import { mapSpans } from "./spans";

/** A line as a reader sees it: outside code blocks, and without its markers and comments. */
export interface VisibleLine {
  readonly text: string;
  /** Where the text begins. */
  readonly start: number;
  readonly block: TextBlock;
  /** Whether the block's text begins here. */
  readonly isFirst: boolean;
}

export interface Visible {
  readonly lines: readonly VisibleLine[];
  readonly comments: readonly Span[];
}

/** Stands in for a comment's characters. The parser's source has none of its own. */
const HIDDEN = "\0";

/** An operation asks several questions of one text in a row. */
let last: { text: string; visible: Visible } | undefined;

export function readVisible(text: string): Visible {
  if (last?.text === text) return last.visible;
  const parsed = parseBlocks(text);
  const comments = findComments(parsed);
  const shown = mapSpans(parsed.source, comments, (comment) => HIDDEN.repeat(comment.length));
  const lines: VisibleLine[] = [];
  for (const block of parsed.blocks) {
    // The markers of a heading or list item that begins in a comment are in that comment too.
    const isStartHidden = block.start > 0 && shown[block.start - 1] === HIDDEN;
    block.lines.forEach(({ start, end }, row) => {
      const line = shown.slice(start, end);
      const visible = line.replaceAll(HIDDEN, "").trim();
      const isFirst = row === 0 && !isStartHidden;
      if (visible) lines.push({ text: visible, start: start + line.search(/[^\0\s]/), block, isFirst });
    });
  }
  last = { text, visible: { lines, comments } };
  return last.visible;
}
