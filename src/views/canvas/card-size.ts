import type { LineCounter } from "../content/line-count";

// These follow `.va-box` in canvas.css.
export const CARD_WIDTH = 232;
const LINE_HEIGHT = 16;
const HEIGHT_WITHOUT_TITLE = 34;
const TITLE_WIDTH = 188;
/** What a fold button, and a frame's wider padding, take from the title. */
const FOLD_WIDTH = 26;

/** A card with children has a fold button and a bolder title. */
export type TitleLines = Record<"leaf" | "parent", LineCounter>;

/** A card is as high as its whole title needs. */
export function cardSize(title: string, hasChildren: boolean, lines: TitleLines): { width: number; height: number } {
  const count = hasChildren ? lines.parent(title, TITLE_WIDTH - FOLD_WIDTH) : lines.leaf(title, TITLE_WIDTH);
  return { width: CARD_WIDTH, height: HEIGHT_WITHOUT_TITLE + count * LINE_HEIGHT };
}

/** How many lines of its title a card has room for. Zoomed far out, it has only the title, in larger letters. */
export function linesThatFit(height: number, isFar: boolean): number {
  return Math.floor(isFar ? (height - 2) / (1.5 * LINE_HEIGHT) : (height - HEIGHT_WITHOUT_TITLE) / LINE_HEIGHT);
}
