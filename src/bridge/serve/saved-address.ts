import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { processState, sharesPidNamespace, thisProcess } from "../../disk/processes";
import { digest } from "../../domain/ids";
import { configFolder } from "../../repository/config/config-folder";

export interface Address {
  readonly port: number;
  readonly token: string;
}

const savedSchema = z.object({
  port: z.int().min(1).max(65_535),
  token: z.string().regex(/^[\w-]{24}$/),
  process: z.string(),
});

/** Outside the vault, so that the token is never committed or synced. */
function fileFor(vault: string): string {
  let path = vault;
  try {
    path = realpathSync.native(vault);
  } catch {
    // The vault is made with its first project.
  }
  return join(configFolder(), "serve", `${digest(path)}.json`);
}

/** Where the vault was last served, and whether that server is still running. A damaged file counts as none. */
export function savedAddress(vault: string): (Address & { isInUse: boolean }) | undefined {
  try {
    const { process, ...address } = savedSchema.parse(JSON.parse(readFileSync(fileFor(vault), "utf8")));
    return { ...address, isInUse: sharesPidNamespace(process) && processState(process) !== "ended" };
  } catch {
    return undefined;
  }
}

export function saveAddress(vault: string, { port, token }: Address): void {
  const file = fileFor(vault);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // `mode` only applies to a new file.
  rmSync(file, { force: true });
  writeFileSync(file, JSON.stringify({ port, token, process: thisProcess() }), { mode: 0o600, flag: "wx" });
}
