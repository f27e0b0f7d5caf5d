import { bridgeCommand } from "../bridge-command";
import { checkoutOf } from "../checkout";
import { endedSharing } from "../config/shared-vaults";
import { gitConfig } from "../git";
import { withoutPassword } from "./remote";

/** Says how to rejoin the team, if sharing ended because the vault was deleted, as by `git clean`. */
export async function endedSharingText(vault: string, code: string): Promise<string | undefined> {
  const ended = endedSharing(vault);
  if (!ended) return undefined;
  const url = withoutPassword(ended.remote);
  // The name also brings a token that is part of the URL.
  const isOrigin = checkoutOf(code) && (await gitConfig(code))?.get("remote.origin.url") === ended.remote;
  const how = bridgeCommand("sync", "--remote", isOrigin ? "origin" : url, ...(ended.isAuto ? ["--auto"] : []));
  return `The plan was shared through ${url} until its folder was deleted or replaced. So what is here may be out of date, and claims are not shared. To get the team's latest plan and share it again (sync --off declines), the user can run: ${how}`;
}
