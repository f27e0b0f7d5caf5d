import { Argument, type Command } from "commander";
import { EVENTS } from "../../domain/workflow/phases";
import { ROLES, type Role } from "../../domain/workflow/roles";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import { getWorkflow } from "../../operations/workflow/get-workflow";
import { TEMPLATES } from "../../operations/workflow/prompts/prompt";
import { startWorkflow } from "../../operations/workflow/start-workflow";
import { addAgentOptions, minutes, shellCommand, wholeNumber } from "../run/run-options";
import { personText } from "../workflow/person-text";
import type { WorkflowOptions } from "../workflow/workflow-driver";
import { projectCommand, report, reportCommand, type ReportOptions } from "./command";
import { orchestratorSession } from "./run";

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
  const description = "start each role's agent in turn, until the person is needed; run it again to resume";
  const command = projectCommand(parent, "run", description)
    .requiredOption(
      "--agent-command <command>",
      "a shell command that runs an agent; it gets its prompt on stdin",
      shellCommand,
    )
    .option(...WORKFLOW_OPTION)
    .option("--no-pause", "don't stop before code is written")
    .option("--agents <n>", "build the tasks as `run` does, this many at once, each in a worktree", wholeNumber)
    .option("--researchers <n>", "how many may run at once", wholeNumber, 4)
    .option("--research-time-limit <minutes>", "for each researcher", minutes, 15);
  addAgentOptions(command).action(async (options: Options & WorkflowOptions) => {
    const { runWorkflow } = await import("../workflow/workflow-driver");
    await runWorkflow(orchestratorSession(options), { workflow: options.workflow, pid: options.project }, options);
  });
}
