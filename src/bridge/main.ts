import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import * as z from "zod";
import { description, version } from "../../package.json";
import { messageOf } from "../domain/refusal";
import { COMMANDS } from "./cli/commands";

// Compiling a parser costs more than the calls of a session save.
z.config({ jitless: true });
// So does inlining, which keeps the compiler busy while a large plan is read.
setFlagsFromString("--no-turbo-inlining");

const program = new Command("vault-architect")
  .description(description)
  .version(version)
  .showHelpAfterError("(see --help)");
for (const register of COMMANDS) register(program);

// The reader has gone, as after `| head`, or an MCP client that quit.
process.stdout.on("error", () => process.exit());
program.parseAsync().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
