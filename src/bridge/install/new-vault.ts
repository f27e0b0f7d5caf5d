import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathWithin } from "../workspace/checkout";
import { git } from "../workspace/git";
import type { Location } from "../workspace/locate-vault";
import { PLUGIN_FOLDER } from "./obsidian-plugin";
import { ignore } from "./settings-files";

/** What is one person's or one machine's, and no part of the plan. */
const UNSHARED = [".obsidian/workspace.json", ".obsidian/workspace-mobile.json", `${PLUGIN_FOLDER}/`, ".trash/"];

/** Memory must not vanish with an abandoned branch, so by default a vault inside the code is kept apart. */
export async function makeVault({ vault, mainCode }: Location, isKeptApart: boolean): Promise<string[]> {
  mkdirSync(vault, { recursive: true });
  for (const path of UNSHARED) ignore(vault, path);
  const done = [`Made the vault ${vault}`];
  const inCode = pathWithin(mainCode, vault);
  if (!isKeptApart || !inCode) return done;

  if (!existsSync(join(vault, ".git")) && (await git(vault, ["init", "--quiet"])) !== undefined)
    done.push("Made it a git repository of its own, so that the plan outlasts any branch of the code");
  if (ignore(mainCode, `${inCode}/`)) done.push(`Added ${inCode}/ to ${join(mainCode, ".gitignore")}`);
  else
    done.push(`Git ignored ${inCode}/ already. If your team has a plan, replace this new one with a clone of theirs`);
  return done;
}
