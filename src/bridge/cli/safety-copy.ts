import { constants, setPriority } from "node:os";
import type { Command } from "commander";
import { DiskStorage } from "../../disk/disk-storage";
import { thisMachine } from "../../disk/machine";
import { serveRequests } from "../../repository/safety-copy/requests";
import { Store } from "../../store/store";

export function safetyCopyCommand(program: Command): void {
  program
    .command("safety-copy <vault> <code>", { hidden: true })
    .description("bring a vault's safety copy up to date; the bridge starts this itself")
    .action(async (vault: string, code: string) => {
      setPriority(constants.priority.PRIORITY_LOW);
      const { copyVault } = await import("../../repository/safety-copy/copy-vault");
      // A read takes the lock to finish an interrupted change. That writes notes, which a background process must not.
      const lock = (): Promise<never> => Promise.reject(new Error("The safety copy only reads."));
      const store = new Store(new DiskStorage(vault), Object.assign(thisMachine(vault), { lock }));
      await serveRequests(vault, () => copyVault(store, vault, code));
    });
}
