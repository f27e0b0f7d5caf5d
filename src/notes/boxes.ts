import { proseLines } from "./prose";

/** A checkbox in a list, anywhere in a text. */
export interface Box {
  readonly text: string;
  readonly ticked: boolean;
  /** Where the character between its brackets is. */
  readonly at: number;
}

/** As in Obsidian, any character but a space is a tick. */
const BOX = /^([\s>]*(?:[-*+]|\d+[.)])\s+\[)([^\]])\](?:\s+(.*))?$/;

export function boxesIn(text: string): Box[] {
  return proseLines(text).flatMap((line) => {
    const [, lead, mark, label = ""] = BOX.exec(line.text) ?? [];
    return lead ? [{ text: label, ticked: mark !== " ", at: line.start + lead.length }] : [];
  });
}
