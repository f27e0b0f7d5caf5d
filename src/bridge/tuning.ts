import { setFlagsFromString } from "node:v8";
import * as z from "zod";

// V8 and zod expect code to run for long. Ours reads a plan once, and then answers a few hundred calls.

/** What either would compile costs more than it saves. */
export function tuneForStart(): void {
  z.config({ jitless: true });
  setFlagsFromString("--no-turbo-inlining");
}

/** Skips V8's interpreter from here on. While the program loads, that would only slow it. */
export function tuneForCalls(): void {
  setFlagsFromString("--always-sparkplug");
}
