import type { Command } from "commander";
import type { Shape } from "../../operations/input";
import type { Operation } from "../../operations/operation";
import { runTool } from "../../operations/run-tool";
import type { Session } from "../../operations/session";
import { openSession } from "../open-session";
import { locate } from "../../repository/locate-vault";

export interface VaultOptions {
  readonly vault?: string;
}

export interface ReportOptions extends VaultOptions {
  readonly project?: string;
  readonly json?: boolean;
}

export function vaultCommand(program: Command, nameAndArguments: string, description: string): Command {
  return program
    .command(nameAndArguments)
    .description(description)
    .option("--vault <dir>", "the vault (default: found from the working folder)");
}

export function projectCommand(program: Command, nameAndArguments: string, description: string): Command {
  return vaultCommand(program, nameAndArguments, description).option(
    "--project <name>",
    "the project's title or id, if the vault has several",
  );
}

/** A command that runs an operation on one project, and prints its result. */
export function reportCommand(program: Command, nameAndArguments: string, description: string): Command {
  return projectCommand(program, nameAndArguments, description).option("--json", "print the result as JSON");
}

export function shellSession({ vault }: VaultOptions): Session {
  return openSession(locate(vault), { role: "shell" });
}

/** Prints an operation's reply, or its refusal with exit status 1. Returns the result, if there is one. */
export async function report<S extends Shape, Result>(
  operation: Operation<S, Result>,
  input: object,
  options: ReportOptions,
  session = shellSession(options),
): Promise<Result | undefined> {
  const { text, isError, data } = await runTool(operation, { pid: options.project, ...input }, session);
  if (isError) {
    console.error(text);
    process.exitCode = 1;
  } else {
    console.log(options.json ? JSON.stringify(data, undefined, 2) : text);
  }
  return data as Result | undefined;
}
