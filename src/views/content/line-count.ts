/** How many lines a title takes at a width in pixels. */
export type LineCounter = (title: string, width: number) => number;

/** The style sheets give titles this size in pixels, so that a layout needs no element to measure. */
const FONT_SIZE = 13;
/** Letters in a line are not quite as wide as each one alone. */
const SAFETY = 0.98;
/** A longer title is cut, and whole in its tooltip. */
const MAX_LINES = 12;
const MAX_REMEMBERED = 50_000;

const counters = new Map<string, LineCounter>();

/** A counter for the theme's present font, in one of the weights of titles. */
export function lineCounter(weight: "normal" | "medium" | "semibold"): LineCounter {
  const style = getComputedStyle(document.body);
  const font = `${style.getPropertyValue(`--font-${weight}`)} ${FONT_SIZE}px ${style.getPropertyValue("--font-interface")}`;
  if (!counters.has(font)) {
    const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    context.font = font;
    counters.set(
      font,
      lineCounterFor((letter) => context.measureText(letter).width),
    );
  }
  return counters.get(font) as LineCounter;
}

/** Adds up the widths of letters, since measuring ten thousand titles would take longer than the whole layout. */
export function lineCounterFor(measure: (letter: string) => number): LineCounter {
  const widths: number[] = [];
  const widthOf = (letter: string): number => (widths[letter.codePointAt(0) as number] ??= measure(letter));
  const remembered = new Map<string, { width: number; lines: number }>();
  return (title, width) => {
    const last = remembered.get(title);
    if (last?.width === width) return last.lines;
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    const lines = countLines(title, width * SAFETY, widthOf);
    remembered.set(title, { width, lines });
    return lines;
  };
}

/** A word moves to the next line if it doesn't fit, and is broken only if it is wider than a line. */
function countLines(title: string, width: number, widthOf: (letter: string) => number): number {
  let [lines, line, word] = [1, 0, 0];
  for (const letter of title) {
    const letterWidth = widthOf(letter);
    if (letter !== " " && line + letterWidth > width) {
      if (++lines === MAX_LINES) break;
      line = word = word < line ? word : 0;
    }
    line += letterWidth;
    word = letter === " " ? 0 : word + letterWidth;
  }
  return lines;
}
