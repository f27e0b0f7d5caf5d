/** One state of a vault's projects. */
export interface Version {
  readonly commit: string;
  /** In milliseconds. No two versions of a copy have the same. */
  readonly time: number;
  readonly files: number;
  readonly chars: number;
}

const HOUR = 3_600_000;
const RECENT = 20;
/** The last version of each of so many hours, days and months that have one. */
const PERIODS = [
  { length: HOUR, count: 24 },
  { length: 24 * HOUR, count: 30 },
  { length: 30 * 24 * HOUR, count: 12 },
];
const LOSSES = 5;

/** Whether so much less is left that it may have been an accident. */
export const isLoss = (before: number, after: number): boolean => after <= before * 0.75 && after < before;

/** Those that no limit removes: the newest, the fullest, and the two around the latest loss. Newest first. */
export function essentialVersions(versions: readonly Version[]): Version[] {
  const fullest = versions.toSorted((a, b) => b.files - a.files || b.chars - a.chars)[0];
  const essential = [versions[0], fullest, ...(lossesIn(versions)[0] ?? [])];
  return versions.filter((version) => essential.includes(version));
}

/** Of `versions`, newest first. */
export function versionsToKeep(versions: readonly Version[]): Version[] {
  const lastOfPeriods = PERIODS.flatMap(({ length, count }) => {
    const periodOf = (version?: Version): number => Math.floor((version?.time ?? Infinity) / length);
    return versions.filter((version, at) => periodOf(version) !== periodOf(versions[at - 1])).slice(0, count);
  });
  const kept = new Set([
    ...essentialVersions(versions),
    ...versions.slice(0, RECENT),
    ...lastOfPeriods,
    ...lossesIn(versions)
      .sort(([a], [b]) => b.files - a.files)
      .slice(0, LOSSES)
      .flat(),
  ]);
  return versions.filter((version) => kept.has(version));
}

/** The version after a loss is kept too, or the loss would no longer show. */
function lossesIn(versions: readonly Version[]): [before: Version, after: Version][] {
  return versions.flatMap((before, at): [Version, Version][] => {
    const after = versions[at - 1];
    return after && (isLoss(before.files, after.files) || isLoss(before.chars, after.chars)) ? [[before, after]] : [];
  });
}
