import { setTimeout } from "node:timers";

const SLICE_MS = 10;

/** A loop over many files that pauses now and then, since in Obsidian it runs on the thread that draws. */
export async function forEachInSlices<T>(values: Iterable<T>, visit: (value: T) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (const value of values) {
    visit(value);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resolve) => setTimeout(resolve, 0));
    sliceEnd = performance.now() + SLICE_MS;
  }
}
