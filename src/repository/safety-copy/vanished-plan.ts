import type { VaultIndex } from "../../store/vault-index";
import { bridgeCommand } from "../bridge-command";
import type { Location } from "../locate-vault";
import { isVault } from "../vault-folder";
import { describeVersion, findVersion } from "./find-version";
import { findCopies } from "./origin";

/** For a vault with no plan, or an empty one. Undefined if no safety copy has more. */
export async function vanishedPlanText(location: Location, index: VaultIndex): Promise<string | undefined> {
  const found = await findVersion(await findCopies(location.vault, location.mainCode), index);
  if (!found) return undefined;
  const { vault, version } = found;
  const init = (...options: string[]): string => bridgeCommand("init", ...options);
  const restore = init("--restore", ...(location.isVaultNamed ? ["--vault", location.vault] : []));
  return vault !== location.vault && isVault(vault)
    ? `This code has a plan in ${vault}. If the user wants that one here too, run: ${init("--vault", vault)}`
    : `The plan that was in ${vault} has vanished, and this machine has a safety copy (${describeVersion(version)}) in ${found.copy.folder}. Unless the user deleted the plan on purpose, make no new one, and bring it back with: ${restore}`;
}
