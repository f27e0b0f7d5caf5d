/** `npm run test:long` runs the seeded tests with many more cases, and the process tests at full size. */
export const IS_LONG = process.env.MODE === "long";

/** For fast-check. `SEED` tries other cases. */
export function runs(quick: number) {
  return { seed: Number(process.env.SEED ?? 1), numRuns: IS_LONG ? quick * 20 : quick };
}
