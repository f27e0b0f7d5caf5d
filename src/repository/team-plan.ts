import type { MissingPlan } from "../operations/session";
import { bridgeCommand } from "./bridge-command";
import { checkoutOf } from "./checkout";
import { git } from "./git";
import type { Location } from "./locate-vault";
import { BRANCH } from "./sync/remote";

/** The plan on a remote's branch, going by what has been fetched. It asks no remote. */
export async function teamPlanOf({ mainCode, vault, isVaultNamed }: Location): Promise<MissingPlan | undefined> {
  const args = ["for-each-ref", "--count=1", "--format=%(refname:lstrip=2)", `refs/remotes/*/${BRANCH}`];
  const branch = checkoutOf(mainCode) && (await git(mainCode, args))?.trim();
  if (!branch) return undefined;
  const remote = branch.slice(0, -BRANCH.length - 1);
  return {
    cause: `This code has a shared plan, on the branch ${branch}.`,
    fix: "Make no new one. To fetch it, first run:",
    advice: "To fetch it, run:",
    command: bridgeCommand("sync", "--remote", remote, ...(isVaultNamed ? ["--vault", vault] : [])),
  };
}
