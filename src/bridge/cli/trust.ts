import type { Command } from "commander";
import { quoted } from "../../domain/checks/check";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { commandsOf } from "../../operations/checks/all-commands";
import { projectsHere } from "../../operations/checks/projects-here";
import type { Code } from "../../operations/session";
import { count } from "../../operations/text-format";
import { bridgeCommand } from "../../repository/bridge-command";
import { isTrusted, trust } from "../../repository/config/trusted-commands";
import { answerLines, isYes } from "./answers";
import { projectCommand, shellSession, type ReportOptions } from "./command";

export function trustCommand(program: Command): void {
  projectCommand(program, "trust", "allow the plan's verify and prepare commands to run in this repository")
    .option("--yes", "trust them all without asking")
    .action(async (options: ReportOptions & { yes?: boolean }) => {
      const session = shellSession(options);
      if (session.caller.role === "agent")
        throw new Refusal(
          "not-allowed",
          "Only a person can trust a command. Ask the user to run this in their own terminal.",
        );
      const answers = options.yes ? undefined : await answerLines();
      try {
        for (const plan of await projectsHere(session, options.project))
          await trustCommandsOf(plan, session.workspace!.codeOf(plan), answers);
      } finally {
        if (answers) process.stdin.destroy();
      }
    });
}

/** Without `answers`, all are trusted. */
async function trustCommandsOf(plan: Plan, code: Code, answers: AsyncIterator<string> | undefined): Promise<void> {
  const commands = commandsOf(plan);
  if (!code.commands)
    throw new Refusal(
      "not-allowed",
      `The project's repo is outside this clone. Set it up there first: ${bridgeCommand("init", "--vault", "DIR")}`,
    );
  const untrusted = commands.filter(([command]) => !isTrusted(code.root, command));
  const known = commands.length - untrusted.length;
  if (commands.length === 0) return console.log(`${plan.project.title} has no commands.`);
  if (known > 0) console.log(`${count(known, "command")} already trusted for ${code.root}.`);
  if (untrusted.length === 0) return;

  console.log(`These would run in ${code.root} with your rights, whenever an agent's work is checked:`);
  let trusted = 0;
  for (const [command, notes] of untrusted) {
    const from = notes.slice(0, 3).map(({ title }) => JSON.stringify(title.slice(0, 80)));
    process.stdout.write(`\n  ${quoted(command)}\n  from ${from.join(", ")}\n${answers ? "  Trust it? [y/N] " : ""}`);
    if (answers && !(await isYes(answers))) continue;
    trust(code.root, command);
    trusted++;
  }
  console.log(`\nTrusted ${trusted} of ${count(untrusted.length, "command")}.`);
  if (trusted < untrusted.length) process.exitCode = 1;
}
