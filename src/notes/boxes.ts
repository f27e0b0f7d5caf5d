import { readVisible, type VisibleLine } from "./markdown/lines";

/** A checkbox in a list, anywhere in a text but in code and comments. */
export interface Box {
  readonly text: string;
  /** The character between its brackets. */
  readonly mark: string;
  /** As Obsidian shows it: any mark but a space is a tick. */
  readonly ticked: boolean;
  /** Where the mark is. */
  readonly at: number;
}

const BOX = /^\[([^\]])\](?:\s+|$)/;
const MAY_HAVE_BOX = /\[[^\]]\](?:\s|$)/;

/** The box that a line has `offset` characters into its text. */
export function boxAt(line: VisibleLine, offset: number): Box | undefined {
  const [box, mark] = BOX.exec(line.text.slice(offset)) ?? [];
  if (!box || !mark) return undefined;
  return { text: line.text.slice(offset + box.length), mark, ticked: mark.trim() !== "", at: line.start + offset + 1 };
}

/** The box of the list item that begins on this line. */
export function itemBox(line: VisibleLine): Box | undefined {
  return line.isFirst && line.block.startsItem ? boxAt(line, 0) : undefined;
}

export function mayHaveBox(text: string): boolean {
  return MAY_HAVE_BOX.test(text);
}

/** The boxes that a view draws, in order. */
export function boxesIn(text: string): Box[] {
  return mayHaveBox(text) ? readVisible(text).lines.flatMap((line) => itemBox(line) ?? []) : [];
}
