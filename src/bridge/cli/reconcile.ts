import type { Command } from "commander";
import { CHECKS } from "../../operations/reconcile/checks";
import { reconcileProject } from "../../operations/reconcile/reconcile-project";
import { report, reportCommand, type ReportOptions } from "./command";

export function reconcileCommand(program: Command): void {
  reportCommand(program, "reconcile", "compare the plan with the code in git; exits with 1 if they differ")
    .option("--only <checks>", `some of ${CHECKS.map(({ name }) => name).join(",")}`)
    .option("--days <n>", "how long work may be quiet before it is stalled (default: 7)")
    .option("--page <n>", "a later page of a long list")
    .action(async (options: ReportOptions & { only?: string; days?: string; page?: string }) => {
      const { only, days, page } = options;
      const result = await report(reconcileProject, { only, days, page }, options);
      process.exitCode = result ? Math.min(result.findings.length, 1) : 2;
    });
}
