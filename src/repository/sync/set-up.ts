import { Refusal } from "../../domain/refusal";
import type { Session } from "../../operations/session";
import type { SyncRequest } from "../../operations/sharing/sharing";
import { bridgeCommand } from "../bridge-command";
import { checkoutOf } from "../checkout";
import { sharingSettings, type SharingSettings } from "../config/shared-vaults";
import { git, gitList } from "../git";
import { pathWithin, realPathFrom } from "../path-spelling";
import { endedSharingText } from "./ended-sharing";
import { remoteUrl } from "./remote";
import type { SharingPlace } from "./sharing";
import type { SyncRun } from "./sync-run";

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
    const how =
      (await endedSharingText(vault, code)) ??
      `To share it through the code's remote, or to fetch it from there, run: ${command}`;
    throw new Refusal("set-up", "This plan is not shared.", { fix: how, advice: how });
  }
  const isAgent = caller.role === "agent";
  if (isAgent) {
    if (request.confirm) throw personRefusal("say yes to sharing a plan");
    if (request.auto !== undefined && request.auto !== saved?.isAuto) throw personRefusal("turn --auto on or off");
    if (saved && saved.remote !== remote) throw personRefusal("change the remote of a plan");
  }
  return saved?.remote === remote
    ? saved
    : { remote, code, folders: [], mayPush: false, isAuto: false, isSetUpByAgent: isAgent };
}

/** Such a plan changes with the code's branch, and a sync would take a switch of branches for edits. */
export async function requireApartFromCode({ vault, code }: SharingPlace, run: SyncRun): Promise<void> {
  const root = checkoutOf(vault)?.root;
  if (root === undefined) return;
  const notes = await run.read(({ projects }) => [...projects.values()]);
  const paths = notes.map(({ path }) => `:(literal)${path}`);
  const isTracked = async (): Promise<boolean> =>
    paths.length > 0 && (await gitList(vault, ["ls-files", "-z", "--", ...paths])).length > 0;
  // As after `init --tracked`, before the first commit.
  const isUnignored = async (): Promise<boolean> =>
    root === code && (await git(root, ["check-ignore", "--quiet", vault])) === undefined;
  const holdsCode = notes.some(
    ({ repo }) => repo !== undefined && pathWithin(root, realPathFrom(vault, repo)) !== undefined,
  );
  const isWithCode = root === vault ? holdsCode && (await isTracked()) : (await isTracked()) || (await isUnignored());
  if (!isWithCode) return;
  throw new Refusal("set-up", `${vault} is tracked with the code in ${root}, so it is shared by pushing the code.`, {
    fix: "To use sync instead, take it out of that repository: git rm -r --cached the vault, and add it to .gitignore.",
  });
}
