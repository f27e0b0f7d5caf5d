import { Command } from "commander";
import * as z from "zod";
import { description, version } from "../../package.json";
import { messageOf } from "../domain/refusal";
import { setBridgeFile } from "../repository/bridge-command";
import { COMMANDS } from "./cli/commands";

setBridgeFile(__filename);
// Each schema checks a few inputs at most, so compiling it would cost more than it saves.
z.config({ jitless: true });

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
