import { setTimeout } from "node:timers";
import { forEachInSlices } from "../../domain/time-slices";

/** With Node's timers, since those of a hidden window wait for a second or more. */
export function forEachFile<T>(files: Iterable<T>, visit: (file: T) => void): Promise<void> {
  return forEachInSlices(files, visit, setTimeout);
}
