import { existsSync } from "node:fs";
import { checkoutOf, isInClone } from "./checkout";
import { wasShared } from "./config/shared-vaults";
import { arePaired, pair } from "./config/vault-pairs";
import { hasTrackedFiles } from "./git";
import { findVault, type Location } from "./locate-vault";
import { isOnOtherShare, pathWithin } from "./path-spelling";

/** Whether the folder that a project's `repo` names may be read. A cloned plan could name any on this machine. */
export function mayReadRepo(location: Location, repo: string): boolean {
  const { vault, mainCode } = location;
  const clones = [mainCode, vault].flatMap((folder) => checkoutOf(folder)?.root ?? []);
  if (repo === mainCode || clones.some((clone) => isInClone(clone, repo))) return true;
  return arePaired(repo, vault) || isOwnPlan(location, repo) || leadsBack(repo, vault);
}

function isOwnPlan({ vault, isVaultNamed, mainCode }: Location, repo: string): boolean {
  // Its notes may have been fetched, which git here doesn't show.
  if (wasShared(vault)) return false;
  // Outside git, a vault that the user didn't choose may have come with a download.
  if (!checkoutOf(vault)) return isVaultNamed || pathWithin(mainCode, vault) === undefined;
  if (hasTrackedFiles(vault) !== false) return false;
  // So that it goes on working once the plan is committed.
  if (existsSync(repo)) pair(repo, vault);
  return true;
}

/** An agent started in that code would use this vault. */
function leadsBack(repo: string, vault: string): boolean {
  try {
    return !isOnOtherShare(vault, repo) && findVault(repo)?.vault === vault;
  } catch {
    return false;
  }
}
