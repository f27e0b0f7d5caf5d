import type { Command } from "commander";
import { validateProject } from "../../operations/project/validate-project";
import { report, reportCommand, type ReportOptions } from "./command";

export function validateCommand(program: Command): void {
  reportCommand(program, "validate", "list the problems in the notes; exits with 1 if there are any")
    .option("--fix", "make the repairs that are certain")
    .option("--page <n>", "a later page of a long list")
    .action(async (options: ReportOptions & { fix?: boolean; page?: string }) => {
      const result = await report(validateProject, { fix: options.fix, page: options.page }, options);
      if (result?.problems.total) process.exitCode = 1;
    });
}
