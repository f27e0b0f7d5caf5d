import { InvalidArgumentError, type Command } from "commander";

/** What `run` and `workflow run` both take. All times are in minutes. */
export interface AgentOptions {
  readonly agentCommand?: string;
  readonly agent: string;
  /** How many tasks are worked on at once. */
  readonly agents?: number;
  readonly attempts: number;
  readonly timeLimit: number;
  readonly stopAfter?: number;
  readonly retryAfter: number;
  readonly maxTasks?: number;
  readonly trunk?: string;
}

export interface TaskOptions extends AgentOptions {
  readonly agents: number;
}

export function addAgentOptions(command: Command): Command {
  return command
    .option("--attempts <n>", "how often an agent is started for one job before giving up", wholeNumber, 3)
    .option("--time-limit <minutes>", "for each agent", minutes, 60)
    .option("--stop-after <minutes>", "for the whole run", minutes)
    .option("--max-tasks <n>", "how many tasks to start in worktrees, at most", wholeNumber)
    .option("--retry-after <minutes>", "the first pause after a task's agent fails at once", minutes, 1)
    .option("--trunk <branch>", "the branch to build on (default: main, or the like)")
    .option("--agent <name>", "the name of the tasks' agents, in assignee and in logs", agentName, "claude");
}

export function wholeNumber(typed: string): number {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError("It is a whole number, 1 or more.");
  return Number(typed);
}

export function minutes(typed: string): number {
  if (!(Number(typed) > 0)) throw new InvalidArgumentError("It is a number of minutes, above 0.");
  return Number(typed);
}

export function shellCommand(typed: string): string {
  if (typed.trim() === "") throw new InvalidArgumentError("It can't be empty.");
  return typed;
}

function agentName(typed: string): string {
  if (!/^[\w.-]{1,80}$/.test(typed)) throw new InvalidArgumentError("It is one word, such as codex.");
  return typed;
}
