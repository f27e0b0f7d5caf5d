import { Refusal } from "../../domain/refusal";
import { bridgeCommand } from "../../repository/bridge-command";
import { checkoutOf } from "../../repository/checkout";
import { git } from "../../repository/git";
import { BRANCH } from "../../repository/sync/remote";

/** A new project would stand beside the team's, and agents could not tell which to use. It asks no remote. */
export async function requireNoTeamPlan(code: string): Promise<void> {
  const args = ["for-each-ref", "--count=1", "--format=%(refname:lstrip=2)", `refs/remotes/*/${BRANCH}`];
  const branch = checkoutOf(code) && (await git(code, args))?.trim();
  if (!branch) return;
  const fetch = bridgeCommand("sync", "--remote", branch.slice(0, -BRANCH.length - 1));
  throw new Refusal(
    "set-up",
    `This code has a shared plan, on the branch ${branch}. To start another, name it with --project. To fetch that one, run: ${fetch}`,
  );
}
