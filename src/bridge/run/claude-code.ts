import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { quoted } from "../../domain/checks/check";
import { Refusal } from "../../domain/refusal";
import { bridgeCommand, shellWord } from "../../repository/bridge-command";
import { hooksFor } from "../install/claude-hooks";
import { SERVER_NAME } from "../install/mcp-server";
import type { AgentCommand } from "./agent-process";
import { streamRenderer } from "./claude-output";
import type { RunFolder } from "./run-folder";

const COMMITTING = ["git add *", "git rm *", "git mv *", "git commit *"];
const OPTIONS = [
  ...["--print", "--output-format", "stream-json", "--verbose"],
  ...["--permission-mode", "acceptEdits", "--strict-mcp-config"],
];
const NOT_INSTALLED = "Claude Code is not installed: there is no claude on the PATH.";
const NAME_ANOTHER = "Install it, or name another agent with --agent-command.";

/** Only in absolute folders of the PATH, since any other would be looked up in the repository. */
function findClaudeCode(): string | undefined {
  const name = process.platform === "win32" ? "claude.exe" : "claude";
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

export function requireClaudeCode(): string {
  const program = findClaudeCode();
  if (!program) throw new Refusal("set-up", NOT_INSTALLED, { fix: NAME_ANOTHER });
  return program;
}

/** Claude Code with our server and hooks. Unless the user's own settings allow more, all else is denied. */
export function claudeCommand(folder: RunFolder, mcpConfig: string, trusted: readonly string[]): AgentCommand {
  // In a rule these characters would allow other commands too. check_work still runs such a command.
  const exact = trusted.filter((command) => !/[*()\\]/.test(command));
  const allow = [`mcp__${SERVER_NAME}`, ...[...COMMITTING, ...exact].map((command) => `Bash(${command})`)];
  const settings = { permissions: { allow }, hooks: hooksFor(bridgeCommand("hook")) };
  return {
    command: requireClaudeCode(),
    args: [
      ...OPTIONS,
      ...["--mcp-config", mcpConfig],
      ...["--settings", folder.write("claude-settings.json", JSON.stringify(settings))],
    ],
    render: streamRenderer(),
  };
}

/** To show to the person, without the files that each run writes. Undefined if it is not installed. */
export function claudeCommandLine(): string | undefined {
  const program = findClaudeCode();
  return program && [shellWord(program), ...OPTIONS, "--mcp-config … --settings …"].join(" ");
}

/** For a dry run. */
export function agentText(agentCommand: string | undefined): string {
  if (agentCommand !== undefined) return `Each agent would be started with ${quoted(agentCommand)}.`;
  const program = findClaudeCode();
  return program
    ? `Each agent would be Claude Code (${program}), allowed to edit its worktree, commit, use the plan's tools and run the trusted commands.`
    : `${NOT_INSTALLED} ${NAME_ANOTHER}`;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
