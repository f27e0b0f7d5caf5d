import type { Command } from "commander";
import { perform } from "../../operations/operation";
import { syncPlan } from "../../operations/sharing/sync-plan";
import { locate } from "../../repository/locate-vault";
import { openSession } from "../open-session";
import { answerLines, isYes } from "./answers";
import { report, reportCommand, type ReportOptions } from "./command";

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
      // Also where nothing is to be pushed yet, as on a fresh clone, --yes allows the first push.
      const input = { remote: options.remote, auto: options.auto, confirm: options.yes && !isAgent ? [] : undefined };
      // A program reads one JSON value, so the list is left out where the yes is given already.
      const isSilent = options.json && input.confirm;
      const first = isSilent
        ? await perform(syncPlan, { ...input, pid: options.project }, session)
        : await report(syncPlan, input, options, session);
      const confirm = first?.toConfirm?.map(({ folder }) => folder);
      // An agent is not asked. The operation refuses its yes, and says who can give one.
      if (confirm && (options.yes || isAgent || (!options.json && (await askToShare())))) {
        if (!options.json) console.log();
        await report(syncPlan, { ...input, confirm }, options, session);
      } else if (confirm) {
        console.error("\nNothing was pushed. Answer y, or pass --yes.");
        process.exitCode = 1;
      } else if (isSilent) console.log(JSON.stringify(first, undefined, 2));
    });
}

async function askToShare(): Promise<boolean> {
  process.stdout.write("\nShare it? [y/N] ");
  return isYes(await answerLines()).finally(() => process.stdin.destroy());
}
