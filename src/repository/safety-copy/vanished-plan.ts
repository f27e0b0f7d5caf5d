import type { MissingPlan } from "../../operations/session";
import type { VaultIndex } from "../../store/vault-index";
import { bridgeCommand } from "../bridge-command";
import type { Location } from "../locate-vault";
import { endedSharingText } from "../sync/ended-sharing";
import { isVault } from "../vault-folder";
import { describeVersion, findVersion } from "./find-version";
import { findCopies } from "./origin";

/** For a vault with no plan, or an empty one. Undefined if no safety copy has more. */
export async function vanishedPlanOf(location: Location, index: VaultIndex): Promise<MissingPlan | undefined> {
  const found = await findVersion(await findCopies(location.vault, location.mainCode), index);
  if (!found) return undefined;
  const { vault, version } = found;
  const init = (...options: string[]): string => bridgeCommand("init", ...options);
  const restore = init("--restore", ...(location.isVaultNamed ? ["--vault", location.vault] : []));
  if (vault !== location.vault && isVault(vault)) {
    return {
      cause: `This code has a plan in ${vault}.`,
      fix: "If the user wants that one here too, run:",
      advice: "To use that one here too, run:",
      command: init("--vault", vault),
    };
  }
  const ended = await endedSharingText(vault, location.mainCode);
  return {
    cause: `The plan that was in ${vault} has vanished, and this machine has a safety copy (${describeVersion(version)}) in ${found.copy.folder}.`,
    fix: "Unless the user deleted the plan on purpose, make no new one, and bring it back with:",
    advice: "To bring it back, run:",
    command: restore,
    nextStep: ended && `That is the first of two steps. ${ended}`,
  };
}
