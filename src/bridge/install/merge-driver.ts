import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../../operations/session";
import { runningBridge } from "../../repository/bridge-command";
import { checkoutOf, gitFoldersOf } from "../../repository/checkout";
import { git, gitConfig, hasTrackedFiles } from "../../repository/git";
import type { Location } from "../../repository/locate-vault";
import { pathWithin } from "../../repository/path-spelling";
import { writeIfDifferent } from "./settings-files";

const DRIVER = "vault-architect";
/** In git's own folder, so that no branch can replace the program that a merge runs. */
const PROGRAM = "vault-architect.cjs";
const SETTING = `merge.${DRIVER}.driver`;
/** Git's own merge takes over for a file that is no note of a plan, and where there is no Node. */
const COMMAND =
  `node "$(git rev-parse --git-common-dir)/${PROGRAM}" merge-note %O %A %B %P || ` +
  "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B";

/** Writes only into git's own folder, so a clone that has not run `init` merges as git always does. */
export async function registerMergeDriver(
  { store }: Session,
  { vault, mainCode }: Location,
  isTracked: boolean,
): Promise<string[]> {
  const [root, bridge] = [checkoutOf(vault)?.root, runningBridge()];
  if (root === undefined || bridge === undefined || !(root === vault || isTracked || hasTrackedFiles(vault))) return [];
  // In a vault that has other things too, only the projects are ours.
  const isOnlyForPlans = Boolean(pathWithin(mainCode, vault));
  const folders = isOnlyForPlans ? [""] : await store.read((index) => index.plans.map(({ folder }) => folder));
  const { common } = gitFoldersOf(root);
  const file = join(common, "info", "attributes");
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const missing = folders
    .map((folder) => `${patternFor(pathWithin(root, join(vault, folder)) ?? "")} merge=${DRIVER}`)
    .filter((line) => !text.split(/\r?\n/).includes(line));

  const isSet = (await gitConfig(root))?.get(SETTING) === COMMAND;
  if (!isSet && (await git(root, ["config", "--local", SETTING, COMMAND])) === undefined) return [];
  writeIfDifferent(join(common, PROGRAM), readFileSync(bridge));
  if (missing.length > 0)
    writeIfDifferent(file, Buffer.from(`${[text.trimEnd(), ...missing].filter(Boolean).join("\n")}\n`));
  return isSet && missing.length === 0 ? [] : [`Told git in ${root} to merge the plan's notes by their parts`];
}

/** In quotes, since a folder's name may have spaces. */
function patternFor(folder: string): string {
  return JSON.stringify(`${folder && "/"}${folder.replace(/[\\*?[]/g, "\\$&")}/**/*.md`);
}
