import type { Command } from "commander";
import { DiskWatcher } from "../../disk/disk-watcher";
import { Refusal } from "../../domain/refusal";
import { DEFAULT_AGENTS, previewRun, previewText, type RunPreview } from "../../operations/run/preview-run";
import type { Session } from "../../operations/session";
import { paragraphs } from "../../operations/text-format";
import { locate } from "../../repository/locate-vault";
import { openSession } from "../open-session";
import { addAgentOptions, shellCommand, wholeNumber, type TaskOptions } from "../run/run-options";
import { projectCommand, report, type ReportOptions, type VaultOptions } from "./command";

type Options = ReportOptions & TaskOptions & { readonly under?: string; readonly dryRun?: boolean };

export function runCommand(program: Command): void {
  const command = projectCommand(program, "run", "have agents work the ready tasks unattended, into one branch")
    .option("--under <node>", "only the tasks at or below this node")
    .option("--agents <n>", "how many work at once", wholeNumber, DEFAULT_AGENTS)
    .option("--agent-command <command>", "a shell command that runs an agent (default: Claude Code)", shellCommand)
    .option("--dry-run", "show what would run, and start nothing")
    .option("--json", "with --dry-run: print it as JSON");
  addAgentOptions(command).action(async (options: Options) => {
    if (options.dryRun) return dryRun(options);
    const { runPlan } = await import("../run/run-plan");
    await runPlan(orchestratorSession(options), { pid: options.project, under: options.under }, options);
  });
}

export function orchestratorSession({ vault }: VaultOptions): Session {
  if (process.env.ARCHITECT_NODE) throw new Refusal("not-allowed", "An agent of a run can't start another run.");
  const location = locate(vault);
  return openSession(location, {
    role: "orchestrator",
    name: "orchestrator",
    watcher: new DiskWatcher(location.vault),
  });
}

async function dryRun(options: Options): Promise<void> {
  const { under, agents, maxTasks, trunk, agent, agentCommand } = options;
  const { agentText } = await import("../run/claude-code");
  const reply = (preview: RunPreview): string => paragraphs(previewText(preview), agentText(agentCommand));
  await report({ ...previewRun, reply }, { under, agents, max_tasks: maxTasks, trunk, agent }, options);
}
