import { Option, type Command } from "commander";
import type { ChangeScope } from "../../domain/change-set";
import { messageOf } from "../../domain/refusal";
import { checkCode, codeCheckText } from "../../operations/checks/check-code";
import { reportCommand, shellSession, type ReportOptions } from "./command";

interface CheckOptions extends ReportOptions {
  readonly staged?: boolean;
  readonly base?: string;
  readonly all?: boolean;
  readonly verify?: boolean;
}

export function checkCommand(program: Command): void {
  reportCommand(program, "check", "check the uncommitted changes against the rules; exits with 1 on a violation")
    .addOption(new Option("--staged", "check what is staged, as in a pre-commit hook").conflicts(["base", "all"]))
    .addOption(new Option("--base <ref>", "check all that has changed since this branch or commit").conflicts("all"))
    .option("--all", "check every line of every file")
    .option("--verify", "also run the commands")
    .action(async (options: CheckOptions) => {
      try {
        const { project: pid, verify } = options;
        const report = await checkCode(shellSession(options), { pid, verify, scope: scopeOf(options) });
        console.log(options.json ? JSON.stringify(report, undefined, 2) : codeCheckText(report));
        process.exitCode = report.outcome === "passed" || report.outcome === "none" ? 0 : 1;
      } catch (error) {
        console.error(messageOf(error));
        process.exitCode = 2;
      }
    });
}

function scopeOf({ staged, base, all }: CheckOptions): ChangeScope {
  return base === undefined ? { kind: staged ? "staged" : all ? "all" : "uncommitted" } : { kind: "base", ref: base };
}
