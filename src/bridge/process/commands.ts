import type { Commands } from "../../operations/checks/commands";
import type { Code } from "../../operations/session";
import { isTrusted } from "../../repository/config/trusted-commands";

export function commandsIn(code: Pick<Code, "root" | "fingerprint">, trustCommand: string): Commands {
  return {
    isTrusted: (command) => isTrusted(code.root, command),
    trustCommand,
    async run(commands, options) {
      const trusted = commands.filter((command) => isTrusted(code.root, command));
      if (trusted.length === 0) return { results: new Map(), wasRestarted: false };
      return (await import("./verify-runs")).runCommands(code, trusted, options);
    },
  };
}
