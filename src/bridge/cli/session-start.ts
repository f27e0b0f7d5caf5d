import type { Command } from "commander";
import { Refusal } from "../../domain/refusal";
import { openingText } from "../../operations/context/opening-text";
import { openSession } from "../open-session";
import { locateOrRefusal } from "../../repository/locate-vault";
import { vaultCommand, type VaultOptions } from "./command";

export const noPlanText = ({ message }: Refusal): string => `Vault Architect has no plan here. ${message}`;

export function sessionStartCommand(program: Command): void {
  vaultCommand(program, "session-start", "print a short context and the task in hand, if any")
    .option("--continued", "the agent's server is still running, as after a compaction")
    .action(async (options: VaultOptions & { continued?: boolean }) => {
      const location = locateOrRefusal(options.vault);
      if (location instanceof Refusal) return console.log(noPlanText(location));
      const session = openSession(location, { role: "hook" });
      process.stdout.write(await openingText(session, options.continued ?? false));
    });
}
