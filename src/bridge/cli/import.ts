import type { Command } from "commander";
import { basename } from "node:path";
import { importPlan } from "../../operations/transfer/import-plan";
import { openSession } from "../open-session";
import { locate } from "../../repository/locate-vault";
import { pathWithin } from "../../repository/path-spelling";
import { report, vaultCommand, type ReportOptions } from "./command";

export function importCommand(program: Command): void {
  vaultCommand(program, "import <path>", "bring in a repository's plans and specs, or one file or folder")
    .option("--project <name>", "the project to add it to, which is made if needed")
    .option("--dry-run", "report what would happen, and write nothing")
    .option("--json", "print the whole report as JSON")
    .action(async (path: string, options: ReportOptions & { dryRun?: boolean }) => {
      const location = locate(options.vault);
      const { sourceFiles } = await import("./source-files");
      // A vault elsewhere may take the plans of several repositories, whose paths are alike.
      const code = pathWithin(location.mainCode, location.vault) === undefined ? undefined : location.code;
      const input = { ...sourceFiles(path), code, name: basename(location.mainCode), dry_run: options.dryRun };
      await report(importPlan, input, options, {
        ...openSession(location, { role: "shell" }),
        progress: showProgress(),
      });
    });
}

const QUIET_MS = 500;

/** A line at most twice a second, so that a quick import prints none. */
function showProgress(): (done: number, total: number, message: string) => void {
  let shownAt = Date.now();
  return (done, total, message) => {
    const startsLongStep = done === 0 && total >= 1_000;
    if (Date.now() - shownAt < QUIET_MS && !startsLongStep) return;
    shownAt = Date.now();
    console.error(`${message}: ${done > 0 ? `${done} of ` : ""}${total}`);
  };
}
