import { existsSync } from "node:fs";
import { Refusal } from "../../domain/refusal";
import type { Session } from "../../operations/session";
import type { SyncRequest } from "../../operations/sharing/sharing";
import { bridgeCommand } from "../bridge-command";
import { checkoutOf } from "../checkout";
import { sharingSettings, type SharingSettings } from "../config/shared-vaults";
import { git, gitList } from "../git";
import { pathWithin } from "../path-spelling";
import { repoOf } from "../project-code";
import { remoteUrl } from "./remote";
import type { SharingPlace } from "./sharing";

export function personRefusal(what: string): Refusal {
  return new Refusal("not-allowed", `Only a person can ${what}. Ask the user to run this in their own terminal.`);
}

/** The settings that a sync starts with. Those for a new remote are not saved until something is shared through it. */
export async function settingsFor(
  { vault, code = vault }: SharingPlace,
  { caller }: Session,
  request: SyncRequest,
): Promise<SharingSettings> {
  const saved = sharingSettings(vault);
  const remote = request.remote === undefined ? saved?.remote : await remoteUrl(request.remote, code);
  if (remote === undefined) {
    const command = bridgeCommand("sync", "--remote", "origin");
    const how = `To share it through the code's remote, or to fetch it from there, run: ${command}`;
    throw new Refusal("set-up", "This plan is not shared.", { fix: how, advice: how });
  }
  if (caller.role === "agent") {
    if (request.confirm) throw personRefusal("say yes to sharing a plan");
    if (request.auto !== undefined && request.auto !== saved?.isAuto) throw personRefusal("turn --auto on or off");
    if (saved && saved.remote !== remote) throw personRefusal("change the remote of a plan");
  }
  return saved?.remote === remote ? saved : { remote, code, folders: [], mayPush: false, isAuto: false };
}

/** Such a plan changes with the code's branch, and a sync would take a switch of branches for edits. */
export async function requireApartFromCode({ vault, code }: SharingPlace, session: Session): Promise<void> {
  const root = existsSync(vault) ? checkoutOf(vault)?.root : undefined;
  if (root === undefined) return;
  const plans = await session.store.read((index) => index.plans);
  const isTracked = async (): Promise<boolean> =>
    plans.length > 0 &&
    (await gitList(vault, ["ls-files", "-z", "--", ...plans.map(({ project }) => `:(literal)${project.path}`)])).length > 0;
  const isInCode = (repo: string | undefined): boolean => repo !== undefined && pathWithin(root, repo) !== undefined;
  const isWithCode =
    root === vault
      ? plans.some((plan) => isInCode(repoOf(vault, plan))) && (await isTracked())
      : (await isTracked()) || (root === code && (await git(root, ["check-ignore", "--quiet", vault])) === undefined);
  if (!isWithCode) return;
  throw new Refusal("set-up", `${vault} is tracked with the code in ${root}, so it is shared by pushing the code.`, {
    fix: "To use sync instead, take it out of that repository: git rm -r --cached the vault, and add it to .gitignore.",
  });
}
