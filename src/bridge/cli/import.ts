import type { Command } from "commander";
import { importPlan } from "../../operations/transfer/import-plan";
import { openSession } from "../open-session";
import { locate } from "../../repository/locate-vault";
import { pathWithin } from "../../repository/path-spelling";
import { report, vaultCommand, type ReportOptions } from "./command";

interface ImportOptions extends ReportOptions {
  readonly map?: string[];
  readonly unassign?: boolean;
  readonly dryRun?: boolean;
}

export function importCommand(program: Command): void {
  vaultCommand(program, "import <path>", "bring in a repository's plans and specs, or one file or folder")
    .option("--project <name>", "the project to add it to, which is made if needed")
    .option(
      "--map <name=ours>",
      "what a column, status or lane is in English, as in Valmis=Done; repeatable",
      (pair: string, pairs: string[] = []) => [...pairs, pair],
    )
    .option("--unassign", "offer to agents the unstarted work that the source has assigned")
    .option("--dry-run", "report what would happen, and write nothing")
    .option("--json", "print the whole report as JSON")
    .action(async (path: string, options: ImportOptions) => {
      const location = locate(options.vault);
      const { sourceFiles } = await import("./source-files");
      const { projectNameFor } = await import("./project-name");
      // A vault elsewhere may take the plans of several repositories, whose paths are alike.
      const code = pathWithin(location.mainCode, location.vault) === undefined ? undefined : location.code;
      const { map: mapping, unassign, dryRun } = options;
      const input = {
        ...sourceFiles(path),
        code,
        name: projectNameFor(path, location),
        mapping,
        unassign,
        dry_run: dryRun,
      };
      await report(importPlan, input, options, {
        ...openSession(location, { role: "shell" }),
        progress: showProgress(),
      });
    });
}

const QUIET_MS = 300;
const MIN_ITEMS = 1_000;

/** A small import shows none. On a terminal it is one line that is cleared at the end of each step. */
function showProgress(): (done: number, total: number, message: string) => void {
  const { stderr } = process;
  let shownAt = Date.now();
  return (done, total, message) => {
    if (total < MIN_ITEMS) return;
    const isDue = done < total && (Date.now() - shownAt >= QUIET_MS || done === 0);
    if (stderr.isTTY && (isDue || done === total)) {
      stderr.cursorTo(0);
      stderr.clearLine(0);
    }
    if (!isDue) return;
    shownAt = Date.now();
    stderr.write(`${message}: ${done} of ${total}${stderr.isTTY ? "\r" : "\n"}`);
  };
}
