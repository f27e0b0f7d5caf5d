import { Command } from "commander";
import { description, version } from "../../package.json";
import { messageOf } from "../domain/refusal";
import { COMMANDS } from "./cli/commands";
import { setBridgeFile } from "../repository/bridge-command";

setBridgeFile(__filename);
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
