import type { Row } from "./csv-table";

/** The rows in the backlog's order. Without a rank, an export that lists the newest issue first is turned round. */
export function inBacklogOrder(rows: readonly Row[], keyColumns: readonly string[]): Row[] {
  const ranked = rows.map((row) => ({ row, rank: row.one("Rank") }));
  // Jira's ranks, such as `0|i0007z:`, sort by their characters.
  const isRanked = ranked.some(({ rank }) => rank) && ranked.every(({ rank }) => !rank || /^\d\|/.test(rank));
  if (isRanked) {
    const last = "~";
    ranked.sort((a, b) => Number((a.rank || last) > (b.rank || last)) - Number((a.rank || last) < (b.rank || last)));
    return ranked.map(({ row }) => row);
  }
  const numbers = rows.flatMap((row) => /^\w+-(\d+)$/.exec(row.one(...keyColumns))?.[1] ?? []).map(Number);
  const isNewestFirst = numbers.length > 2 && numbers.every((number, at) => at === 0 || number < numbers[at - 1]!);
  return isNewestFirst ? rows.toReversed() : [...rows];
}
