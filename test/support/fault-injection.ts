import { join } from "node:path";
import { environment } from "./environment";

/** The environment for a bridge that is stopped, killed or kept busy at one of its writes: see `inject-fault.cjs`. */
export const withFault = (fault: string) => ({
  env: {
    NODE_OPTIONS: `${environment().NODE_OPTIONS} --require ${JSON.stringify(join(import.meta.dirname, "../durability/inject-fault.cjs"))}`,
    FAULT: fault,
  },
});
