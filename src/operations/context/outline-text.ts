import type { OutlineRow } from "./outline";

const FOLD_MARK_CHARS = " [+00000 folded]".length;

function rowText({ id, title, status, depth, done, total, children }: OutlineRow): string {
  return `${"  ".repeat(depth)}- ${title} (${id}) ${status}${children > 0 ? ` ${done}/${total}` : ""}`;
}

export interface OutlineText {
  readonly text: string;
  readonly rootsShown: number;
  readonly isWhole: boolean;
}

/** `length` is what all the rows take. `within` gives the best-ranked rows that fit. */
export function outlineLayout(rows: readonly OutlineRow[]): { length: number; within(room: number): OutlineText } {
  const texts = rows.map(rowText);
  const folds = hiddenChildren(rows).filter(Boolean).length;
  const length = texts.reduce((sum, text) => sum + text.length + 1, folds * FOLD_MARK_CHARS);

  const firstRankLeftOut = (room: number): number => {
    const costs = new Uint32Array(rows.length);
    rows.forEach(
      (row, at) => (costs[row.rank] = (texts[at]?.length ?? 0) + 1 + (row.children > 0 ? FOLD_MARK_CHARS : 0)),
    );
    let left = room;
    const rank = costs.findIndex((cost) => (left -= cost) < 0);
    return rank < 0 ? Infinity : rank;
  };
  const within = (room: number): OutlineText => {
    const cutOff = length <= room ? Infinity : firstRankLeftOut(room);
    const shown = rows.filter(({ rank }) => rank < cutOff);
    const shownTexts = texts.filter((_text, at) => (rows[at]?.rank ?? 0) < cutOff);
    const hidden = hiddenChildren(shown);
    return {
      text: shownTexts.map((text, at) => (hidden[at] ? `${text} [+${hidden[at]} folded]` : text)).join("\n"),
      rootsShown: shown.filter(({ depth }) => depth === 0).length,
      isWhole: !hidden.some(Boolean),
    };
  };
  return { length, within };
}

/** For each row, how many of its children are not among the rows. */
function hiddenChildren(rows: readonly OutlineRow[]): number[] {
  const hidden = rows.map(({ children }) => children);
  const path: number[] = [];
  rows.forEach(({ depth }, at) => {
    const parent = path[depth - 1];
    if (parent !== undefined) hidden[parent] = (hidden[parent] ?? 0) - 1;
    path[depth] = at;
  });
  return hidden;
}
