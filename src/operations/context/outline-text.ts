import type { OutlineRow } from "./outline";

const FOLD_MARK = " [+00000 folded]".length;

function rowText({ id, title, status, depth, done, total, children }: OutlineRow): string {
  return `${"  ".repeat(depth)}- ${title} (${id}) ${status}${children > 0 ? ` ${done}/${total}` : ""}`;
}

/** As many of the best-ranked rows as fit, each fold with its count. */
export function outlineText(
  rows: readonly OutlineRow[],
  room: number,
): { text: string; rootsShown: number; isWhole: boolean } {
  const texts = rows.map(rowText);
  let cutOff = Infinity;
  if (texts.reduce((sum, text) => sum + text.length + 1, 0) > room || hiddenChildren(rows).some(Boolean)) {
    const costs: number[] = [];
    rows.forEach((row, at) => (costs[row.rank] = (texts[at]?.length ?? 0) + 1 + (row.children > 0 ? FOLD_MARK : 0)));
    let left = room;
    cutOff = costs.findIndex((cost = 0) => (left -= cost) < 0);
    if (cutOff < 0) cutOff = Infinity;
  }

  const shown = rows.filter(({ rank }) => rank < cutOff);
  const shownTexts = texts.filter((_text, at) => (rows[at]?.rank ?? 0) < cutOff);
  const hidden = hiddenChildren(shown);
  return {
    text: shownTexts.map((text, at) => (hidden[at] ? `${text} [+${hidden[at]} folded]` : text)).join("\n"),
    rootsShown: shown.filter(({ depth }) => depth === 0).length,
    isWhole: !hidden.some(Boolean),
  };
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
