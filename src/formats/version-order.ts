import { groupBy } from "../domain/multimap";

const VERSION = /^(\D*?)(?:v|version|release)?[\s._-]*(\d+(?:\.\d+)*)(.*)$/is;
const PRERELEASE = /^[\s._-]*(?:alpha|beta|rc|pre|m\d)/i;
const UNDATED = /^(?:future|later|backlog|someday|unscheduled|tbd)\b/i;

/**
 * Puts the names of releases in order: 1.0-beta, 1.0, 1.2, 1.10, Future. Only names of one series trade places, so
 * "MVP" and "Sprint 3" stay where they are among versions.
 */
export function inVersionOrder(names: readonly string[]): string[] {
  if (names.length < 2) return [...names];
  const { compare } = new Intl.Collator("en", { numeric: true });
  const releases = names.map((name) => {
    const [, prefix, number = "", rest = ""] = VERSION.exec(name) ?? [];
    // In "Q1 2027", the year counts first.
    const year = /\b20\d\d\b/.exec(rest)?.[0] ?? "";
    return { name, series: prefix?.trim().toLowerCase() ?? name, year, number, rest };
  });
  const sorted = releases.toSorted(
    (a, b) =>
      compare(a.year, b.year) ||
      compare(a.number, b.number) ||
      Number(PRERELEASE.test(b.rest)) - Number(PRERELEASE.test(a.rest)) ||
      compare(a.rest, b.rest),
  );
  const bySeries = groupBy(sorted, ({ series }) => series);
  return releases
    .map(({ series }) => bySeries.get(series)!.shift()!.name)
    .sort((a, b) => Number(UNDATED.test(a)) - Number(UNDATED.test(b)));
}
