import type { Command } from "commander";
import { Refusal, messageOf } from "../../domain/refusal";
import { answerHook } from "../../operations/hooks/hook";
import { parseHookEvent } from "../../operations/hooks/hook-event";
import { openSession } from "../open-session";
import { locateOrRefusal, workingFolder } from "../../repository/locate-vault";
import { vaultCommand, type VaultOptions } from "./command";
import { noPlanText } from "./session-start";

export function hookCommand(program: Command): void {
  vaultCommand(program, "hook", "answer an agent's hook, given as JSON on standard input")
    .option("--agent <name>", "the name that the agent's server was given", "claude")
    .action(async (options: VaultOptions & { agent: string }) => {
      try {
        const input = await (await import("node:stream/consumers")).json(process.stdin);
        const { cwd, hook_event_name } = parseHookEvent(input);
        const location = locateOrRefusal(options.vault, workingFolder(cwd));
        if (!(location instanceof Refusal)) {
          const session = openSession(location, { role: "hook", name: options.agent });
          process.stdout.write(await answerHook(input, session, __filename));
        } else if (hook_event_name === "SessionStart") {
          console.log(noPlanText(location));
        }
      } catch (error) {
        // The exit status stays 0, so that the agent goes on.
        console.error(`The hook needs an event as a JSON object on standard input: ${messageOf(error)}`);
      }
    });
}
