import type { Command } from "commander";
import { DiskWatcher } from "../../disk/disk-watcher";
import { Refusal } from "../../domain/refusal";
import { locateOrRefusal } from "../../repository/locate-vault";
import { openSession } from "../open-session";
import { vaultCommand, type VaultOptions } from "./command";

export function mcpCommand(program: Command): void {
  vaultCommand(program, "mcp", "run the MCP server on stdio")
    .option("--read-only", "offer only the tools that change nothing")
    .option("--agent <name>", "the agent's name in assignee and in logs", "claude")
    .action(async (options: VaultOptions & { readOnly?: boolean; agent: string }) => {
      const location = locateOrRefusal(options.vault);
      if (location instanceof Refusal) {
        const { serveRefusal } = await import("../mcp/refusing-server");
        return serveRefusal(location, options.readOnly ?? false);
      }
      const session = openSession(location, {
        role: "agent",
        name: options.agent,
        isReadOnly: options.readOnly,
        watcher: new DiskWatcher(location.vault),
      });
      const { serveMcp } = await import("../mcp/server");
      await serveMcp(session, options.readOnly ?? false);
    });
}
