import { proseLines, type Line } from "./prose";

/** A checkbox in a list, anywhere in a text. */
export interface Box {
  readonly text: string;
  readonly ticked: boolean;
  /** Where the character between its brackets is. */
  readonly at: number;
}

/** As in Obsidian, any character but a space is a tick. */
const BOX = /^([\s>]*(?:[-*+]|\d+[.)])\s+\[)([^\]])\](?:\s+(.*))?$/s;

export function boxIn(line: Line): Box | undefined {
  const [, lead, mark, text = ""] = BOX.exec(line.text) ?? [];
  return lead ? { text, ticked: mark?.trim() !== "", at: line.start + lead.length } : undefined;
}

export function boxesIn(text: string): Box[] {
  return proseLines(text).flatMap((line) => boxIn(line) ?? []);
}
