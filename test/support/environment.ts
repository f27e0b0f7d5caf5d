import { join } from "node:path";

export const BRIDGE = join(import.meta.dirname, "../../dist/vault-architect.cjs");

/** For a program that a test starts: none of the user's own settings, and a quick start for the bridge. */
export const environment = (env = {}) => ({
  PATH: process.env.PATH ?? "",
  XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME!,
  XDG_DATA_HOME: process.env.XDG_DATA_HOME!,
  // Each command would otherwise leave a process behind that outlasts its test.
  ARCHITECT_SAFETY_COPY: "off",
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "code-cache.cjs"))}`,
  BRIDGE_CODE_CACHE: process.env.BRIDGE_CODE_CACHE!,
  ...env,
});
