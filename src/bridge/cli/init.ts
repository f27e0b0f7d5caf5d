import type { Command } from "commander";
import type { SetUpOptions } from "../install/set-up";

export function initCommand(program: Command): void {
  program
    .command("init")
    .description("make the vault and a project, install the Obsidian plugin, add the server and its hooks")
    .argument("[dir]", "the code's folder (default: this repository's root)")
    .option("--vault <dir>", "use this vault, new or existing (default: plan/ in the code's folder)")
    .option("--project <name>", "the project's title (default: the folder's name)")
    .option("--scheme <scheme>", "agile, safe or simple (default: agile)")
    .option("--verify <command>", 'a command that every task has to pass, such as "npm test"')
    .option("--tracked", "keep a new vault in the code's git repository, not in one of its own")
    .option("--restore", "bring back a plan, or the notes that are missing from it, from its safety copy")
    .option("--from <version>", "with --restore: the version to take them from")
    .option("--no-mcp", "add no server or hooks, as with the Claude Code plugin, which brings its own")
    .action(async (folder: string | undefined, options: SetUpOptions) => {
      const { setUp } = await import("../install/set-up");
      console.log(await setUp(folder, options));
    });
}
