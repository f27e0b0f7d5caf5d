export const CARD_WIDTH = 232;
export const ONE_LINE = 50;
const TWO_LINES = 66;
/** How many Latin letters fit on a line. Other scripts and emoji are up to twice as wide. */
const LETTERS_PER_LINE = 25;

/** Estimates by counting letters, since measuring ten thousand titles would take longer than the whole layout. */
export function cardSize(title: string): { width: number; height: number } {
  const letters = /[\u1100-\uffff]/.test(title) ? 2 * title.length : title.length;
  return { width: CARD_WIDTH, height: letters > LETTERS_PER_LINE ? TWO_LINES : ONE_LINE };
}
