import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { BRIDGE_COPY } from "../../repository/bridge-command";
import { safePath } from "../../repository/symlinks";
import { readJson, writeIfDifferent, writeJson } from "./settings-files";

export const MCP_FILE = ".mcp.json";
export const SERVER_NAME = "architect";

/** A client started in a subfolder runs its servers there, so this script looks for the copy in each parent. */
const FIND_AND_RUN =
  "let [file]=process.argv.splice(1,1),dir=process.cwd();" +
  "while(!fs.existsSync(path.join(dir,file))&&dir!=path.dirname(dir))dir=path.dirname(dir);" +
  "require(path.join(dir,file))";

/** Reads `.mcp.json`, and returns the step that copies this bridge beside it, adds the server, and runs `addHooks`. */
export function serverStep(code: string, addHooks: () => string[]): () => string[] {
  const [file, copy] = [safePath(join(code, MCP_FILE), code), join(code, BRIDGE_COPY)];
  safePath(copy, code);
  const settings = readJson(file, z.object({ mcpServers: z.record(z.string(), z.unknown()).optional() })) ?? {};
  const existing = settings.mcpServers?.[SERVER_NAME];

  return () => {
    if (existing !== undefined && !JSON.stringify(existing).includes(BRIDGE_COPY))
      return [`Kept the other server named architect in ${file}. To use this one, remove it and run init again`];
    const verb = existsSync(copy) ? "Updated the bridge in" : "Copied the bridge to";
    const done = writeIfDifferent(copy, readFileSync(__filename)) ? [`${verb} ${copy}`] : [];
    if (existing !== undefined) return [...done, ...addHooks()];
    const server = { command: "node", args: ["-e", FIND_AND_RUN, BRIDGE_COPY, "mcp"] };
    writeJson(file, { ...settings, mcpServers: { ...settings.mcpServers, [SERVER_NAME]: server } });
    return [...done, `Added the server architect to ${file}`, ...addHooks()];
  };
}
