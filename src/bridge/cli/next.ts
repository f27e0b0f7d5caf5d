import type { Command } from "commander";
import { getNextTask } from "../../operations/work/get-next-task";
import { report, reportCommand, type ReportOptions } from "./command";

export function nextCommand(program: Command): void {
  reportCommand(program, "next", "print the next task, or what all work waits on")
    .option("--under <node>", "stay in this subtree")
    .action(async (options: ReportOptions & { under?: string }) => {
      await report(getNextTask, { under: options.under }, options);
    });
}
