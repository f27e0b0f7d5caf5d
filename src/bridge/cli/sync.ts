import type { Command } from "commander";
import { perform } from "../../operations/operation";
import type { SyncResult } from "../../operations/sharing/sharing";
import { syncPlan } from "../../operations/sharing/sync-plan";
import { locate } from "../../repository/locate-vault";
import { openSession } from "../open-session";
import { answerLines, isYes } from "./answers";
import { reportCommand, type ReportOptions } from "./command";

interface SyncOptions extends ReportOptions {
  readonly remote?: string;
  readonly auto?: boolean;
  readonly yes?: boolean;
  readonly off?: boolean;
}

export function syncCommand(program: Command): void {
  reportCommand(program, "sync", "share the plan through git: fetch, merge and push")
    .option("--remote <url>", "set it up, with a URL or the name of one of the code's remotes")
    .option("--yes", "push for the first time without asking")
    .option("--auto", "from now on, sync within the working loop")
    .option("--no-auto", "stop doing that")
    .option("--off", "stop sharing from this machine")
    .action(async (options: SyncOptions) => {
      const session = openSession(locate(options.vault), { role: "shell", mayPrompt: process.stdin.isTTY });
      if (options.off) {
        const remote = (await session.sharing!.load()).stop(session);
        return console.log(remote ? `Sharing is off. What was pushed is still at ${remote}.` : "Sharing was off.");
      }
      const isAgent = session.caller.role === "agent";
      // Not `report`, whose notices would parse every note of a large plan.
      const sync = (confirm?: string[]): Promise<SyncResult> =>
        perform(syncPlan, { remote: options.remote, auto: options.auto, pid: options.project, confirm }, session);
      // An empty list is a yes to later pushes, which --yes has to give on a fresh clone too, where nothing is listed.
      let result = await sync(options.yes && !isAgent ? [] : undefined);
      if (result.toConfirm) {
        if (!options.json) console.log(`${syncPlan.reply(result)}\n`);
        // An agent is not asked. The operation refuses its yes, and says who can give one.
        const isAllowed = options.yes || isAgent || (!options.json && (await askToShare()));
        if (isAllowed) result = await sync(result.toConfirm.map(({ folder }) => folder));
      }
      if (options.json) console.log(JSON.stringify(result, undefined, 2));
      else if (result.toConfirm)
        console.error("Nothing was pushed. To share it, run the same command again, and answer y or add --yes.");
      else console.log(syncPlan.reply(result));
      if (result.toConfirm) process.exitCode = 1;
    });
}

async function askToShare(): Promise<boolean> {
  process.stdout.write("Share it? [y/N] ");
  return isYes(await answerLines()).finally(() => process.stdin.destroy());
}
