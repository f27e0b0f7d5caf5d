import { randomText } from "../domain/ids";

let prefix: string | undefined;
let count = 0;

/** A name for a passing file that no process has used. Counting costs far less than drawing at random each time. */
export function uniqueName(): string {
  return `${(prefix ??= randomText(8))}${++count}`;
}
