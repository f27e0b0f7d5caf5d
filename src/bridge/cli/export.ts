import { writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { Option, type Command } from "commander";
import { perform } from "../../operations/operation";
import { exportFormats, exportPlan } from "../../operations/transfer/export-plan";
import { count } from "../../operations/text-format";
import { safePath } from "../../repository/symlinks";
import { projectCommand, shellSession, type ReportOptions } from "./command";

export function exportCommand(program: Command): void {
  projectCommand(program, "export", "print the plan as a markdown outline, CSV, JSON or Mermaid")
    .option("--format <format>", `${exportFormats.all.join(", ")} (default: by the output's extension, else markdown)`)
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .option("-o, --output <file>", "write to a file")
    .action(async (options: ReportOptions & { format?: string; output?: string }) => {
      const { output, project } = options;
      const format = options.json ? "json" : (options.format ?? exportFormats.read(extname(output ?? "").slice(1)));
      const { text, problems } = await perform(exportPlan, { format, pid: project }, shellSession(options));
      if (output === undefined) process.stdout.write(text);
      else {
        const file = resolve(output);
        // Only as a check. We write to the path as typed, since a pipe such as /dev/stdout has no real path.
        safePath(file);
        writeFileSync(file, text);
        console.log(`Wrote ${file}`);
      }
      if (problems > 0)
        console.error(`The plan has ${count(problems, "problem")}, so parts may be missing. Run validate.`);
    });
}
