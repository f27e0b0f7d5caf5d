import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { bridgeCommand } from "../../repository/bridge-command";
import { git } from "../../repository/git";
import type { Location } from "../../repository/locate-vault";
import { pathWithin } from "../../repository/path-spelling";
import { PLUGIN_FOLDER } from "./obsidian-plugin";
import { ignoreStep } from "./settings-files";

/** Files of one person or one machine, which the vault's `.gitignore` lists. */
const PERSONAL_FILES = [".obsidian/workspace.json", ".obsidian/workspace-mobile.json", `${PLUGIN_FOLDER}/`, ".trash/"];

interface NewVault {
  /** With one, the plan outlasts an abandoned branch of the code. */
  readonly hasOwnRepository: boolean;
  /** Its plan is about to come from the safety copy. */
  readonly isRestored?: boolean;
}

/** Returns the step that makes a vault. */
export function vaultStep(
  { vault, mainCode }: Location,
  { hasOwnRepository, isRestored }: NewVault,
): () => Promise<string[]> {
  const ignorePersonal = PERSONAL_FILES.map((path) => ignoreStep(vault, path, mainCode));
  const inCode = pathWithin(mainCode, vault);
  const ignoreVault = hasOwnRepository && inCode ? ignoreStep(mainCode, `${inCode}/`, mainCode) : undefined;

  return async () => {
    mkdirSync(vault, { recursive: true });
    for (const ignore of ignorePersonal) ignore();
    const done = [`Made the vault ${vault}`];
    if (!ignoreVault) return done;

    if (!existsSync(join(vault, ".git")) && (await git(vault, ["init", "--quiet"])) !== undefined)
      done.push("Made it a git repository of its own, so that the plan outlasts any branch of the code");
    if (ignoreVault()) done.push(`Added ${inCode}/ to ${join(mainCode, ".gitignore")}`);
    else if (!isRestored) {
      const fetch = bridgeCommand("sync", "--remote", "origin");
      done.push(
        `Git ignored ${inCode}/ already. If your team has a plan, replace this one with a clone of theirs, or if they use sync, run: ${fetch}`,
      );
    }
    return done;
  };
}
