import type { Command } from "commander";
import { Refusal } from "../../domain/refusal";
import { locate } from "../../repository/locate-vault";
import { vaultCommand, type VaultOptions } from "./command";

export function serveCommand(program: Command): void {
  vaultCommand(program, "serve", "show the views in a browser, live; loopback only, with a token")
    .option("--port <n>", "the port (default: the one that this vault had last, or any free one)")
    .action(async (options: VaultOptions & { port?: string }) => {
      const port = options.port === undefined ? undefined : Number(options.port);
      if (port !== undefined && (!Number.isInteger(port) || port < 0 || port > 65_535))
        throw new Refusal("set-up", "--port is a number up to 65535.");
      const location = locate(options.vault);
      const { serve } = await import("../serve/serve");
      console.log(`Serving ${location.vault} at\n${await serve(location, port)}`);
    });
}
