/** `npm run test:long` runs the seeded tests with many more cases, and the process tests at full size. */
export const IS_LONG = process.env.MODE === "long";

/** fast-check's options, with `quick` cases in a normal run. Set `SEED` to try other cases. */
export function runs(quick: number) {
  return { seed: Number(process.env.SEED ?? 1), numRuns: IS_LONG ? quick * 20 : quick };
}
