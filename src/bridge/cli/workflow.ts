import { Argument, InvalidArgumentError, type Command } from "commander";
import { DiskWatcher } from "../../disk/disk-watcher";
import { EVENTS } from "../../domain/workflow/phases";
import { ROLES, type Role } from "../../domain/workflow/roles";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import { getWorkflow } from "../../operations/workflow/get-workflow";
import { TEMPLATES } from "../../operations/workflow/prompts/prompt";
import { startWorkflow } from "../../operations/workflow/start-workflow";
import { openSession } from "../open-session";
import type { RunOptions } from "../workflow/orchestrator";
import { personText } from "../workflow/person-text";
import { locate } from "../../repository/locate-vault";
import { projectCommand, report, reportCommand, type ReportOptions } from "./command";

type Options = ReportOptions & { readonly workflow?: string };

const WORKFLOW_OPTION = ["--workflow <name>", "its title or id, if several are open"] as const;

export function workflowCommand(program: Command): void {
  const parent = program
    .command("workflow")
    .description("take a feature through research, architecture, plan and code");
  const command = (name: string, description: string): Command =>
    reportCommand(parent, name, description).option(...WORKFLOW_OPTION);
  const advance = async (event: string, text: string | undefined, options: Options): Promise<void> => {
    await report({ ...advanceWorkflow, reply: personText }, { event, text, workflow: options.workflow }, options);
  };

  reportCommand(parent, "start <title> <request>", "begin a workflow")
    .option("--node <node>", "the node that its plan goes under")
    .option("--product-management", "begin with a product brief")
    .action(async (title: string, request: string, options: Options & { node?: string; productManagement?: true }) => {
      const input = { title, request, node: options.node, product_management: options.productManagement };
      await report({ ...startWorkflow, reply: personText }, input, options);
    });
  command("show", "print where it stands").action(async (options: Options) => {
    await report({ ...getWorkflow, reply: personText }, { workflow: options.workflow }, options);
  });
  addRun(parent);
  command("approve", "accept what was built").action((options: Options) => advance("approved", undefined, options));
  command("request-changes <feedback>", "send it back to the architect").action((text: string, options: Options) =>
    advance("changes_requested", text, options),
  );
  command("advance", "send any event")
    .addArgument(new Argument("<event>").choices(EVENTS))
    .argument("[text]")
    .action(advance);
  parent
    .command("template")
    .description("print a role's built-in prompt, to begin your own from")
    .addArgument(new Argument("<role>").choices(ROLES))
    .action((role: Role) => console.log(TEMPLATES[role]));
}

function addRun(parent: Command): void {
  projectCommand(parent, "run", "start each role's agent in turn, until the person is needed; run it again to resume")
    .requiredOption("--agent-command <command>", "a shell command that runs an agent; it gets its prompt on stdin")
    .option(...WORKFLOW_OPTION)
    .option("--no-pause", "don't stop before code is written")
    .option("--researchers <n>", "how many may run at once", wholeNumber, 4)
    .option("--attempts <n>", "how often an agent is started before giving up", wholeNumber, 3)
    .option("--time-limit <minutes>", "for each agent", minutes, 60)
    .option("--research-time-limit <minutes>", "for each researcher", minutes, 15)
    .action(async (options: Options & RunOptions) => {
      const location = locate(options.vault);
      const watcher = new DiskWatcher(location.vault);
      const session = openSession(location, { role: "orchestrator", name: "orchestrator", watcher });
      const { orchestrate } = await import("../workflow/orchestrator");
      await orchestrate(session, { workflow: options.workflow, pid: options.project }, options);
    });
}

function wholeNumber(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError("It is a whole number, 1 or more.");
  return Number(typed);
}

function minutes(typed: string): number {
  if (!(Number(typed) > 0)) throw new InvalidArgumentError("It is a number of minutes, above 0.");
  return Number(typed);
}
