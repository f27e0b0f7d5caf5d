import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Plan } from "../domain/plan/plan";
import { Refusal } from "../domain/refusal";
import type { ReadableCode } from "../operations/session";
import { BRIDGE_COPY, bridgeCommand, setBridgeFile } from "./bridge-command";
import { locateOrRefusal } from "./locate-vault";
import { realPath } from "./path-spelling";
import { projectCode } from "./project-code";

/** For the plugin: a project's code, within the limits of a bridge that is started in the vault's folder. */
export function codeFromVault(vaultFolder: string, plan: Plan): ReadableCode {
  const vault = realPath(vaultFolder);
  const found = locateOrRefusal(undefined, vault);
  const location = found instanceof Refusal || found.vault !== vault ? { vault, code: vault, mainCode: vault } : found;
  const code = projectCode(location, plan, () => undefined);
  // The plugin can't know where any other bridge is.
  const bridge = join(code.root, BRIDGE_COPY);
  if (!code.commands || !existsSync(bridge)) return code;
  setBridgeFile(bridge);
  const trustCommand = bridgeCommand("trust", "--project", plan.project.id);
  return { ...code, commands: { ...code.commands, trustCommand } };
}
