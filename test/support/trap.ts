import { join } from "node:path";

/** The environment for a bridge that is stopped, killed or kept busy at one of its writes: see `trap.cjs`. */
export const trapped = (trap: string) => ({
  env: {
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "../durability/trap.cjs"))}`,
    TRAP: trap,
  },
});
