import type { Command } from "commander";
import { getDigest } from "../../operations/digest/get-digest";
import { report, reportCommand, type ReportOptions } from "./command";

export function digestCommand(program: Command): void {
  reportCommand(program, "digest", "print what happened since you last looked, and what waits on you")
    .option("--since <when>", 'a time such as "yesterday", "2h" or "2027-03-01 14:00"')
    .action(async (options: ReportOptions & { since?: string }) => {
      await report(getDigest, { since: options.since }, options);
    });
}
