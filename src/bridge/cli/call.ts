import type { Command } from "commander";
import { messageOf, Refusal } from "../../domain/refusal";
import { OPERATIONS, TOOLS } from "../../operations/catalog";
import { signatureOf } from "../../operations/input";
import { report, reportCommand, type ReportOptions } from "./command";

export function callCommand(program: Command): void {
  reportCommand(program, "call", "run any tool from a shell")
    .argument("<tool>", "the tool's name")
    .argument("[input]", "its arguments as a JSON object, or - to read them from standard input", "{}")
    .addHelpText("after", () => {
      const tools = TOOLS.map((tool) => `  ${signatureOf(tool)}\n      ${tool.description}`).join("\n");
      return `\nTools:\n${tools}\n\nExample:\n  vault-architect call get_node '{"node": "Checkout"}'`;
    })
    .action(async (name: string, json: string, options: ReportOptions) => {
      const operation = OPERATIONS.find((each) => each.name === name);
      if (!operation)
        throw new Refusal(
          "not-found",
          `There is no tool "${name}". The tools are: ${TOOLS.map((tool) => tool.name).join(", ")}.`,
        );
      const typed = json === "-" ? await (await import("node:stream/consumers")).text(process.stdin) : json;
      await report(operation, objectIn(typed), options);
    });
}

function objectIn(json: string): object {
  try {
    const input: unknown = JSON.parse(json);
    if (typeof input === "object" && input !== null && !Array.isArray(input)) return input;
    throw new Error("it is not an object");
  } catch (error) {
    throw new Refusal(
      "bad-input",
      `The input has to be a JSON object, such as '{"node": "Checkout"}': ${messageOf(error)}`,
    );
  }
}
