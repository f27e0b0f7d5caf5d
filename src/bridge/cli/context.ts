import type { Command } from "commander";
import { getProjectContext } from "../../operations/context/get-project-context";
import { report, reportCommand, type ReportOptions } from "./command";

export function contextCommand(program: Command): void {
  reportCommand(program, "context", "print what is done, in progress, blocked, decided and next")
    .option("--focus <node>", "open one node's part of the plan")
    .action(async (options: ReportOptions & { focus?: string }) => {
      await report(getProjectContext, { focus: options.focus }, options);
    });
}
