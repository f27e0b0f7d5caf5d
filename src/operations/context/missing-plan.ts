import type { VaultIndex } from "../../store/vault-index";
import type { MissingPlan, Session } from "../session";
import { lines } from "../text-format";

const TOLD = "vanished plan";
const TOLD_OF_SHARING = "ended sharing";
/** An agent chooses its work from these tools' replies, so each one says that sharing has ended. Others say it once. */
const TOOLS_THAT_REPEAT: readonly string[] = ["get_project_context", "start_task"];

/** For a vault with no project: where this code's plan is instead, if it has one. */
export async function missingPlanOf(session: Session, index: VaultIndex): Promise<MissingPlan | undefined> {
  if (index.plans.length > 0) return undefined;
  return (await savedPlan(session, index)) ?? (await formerlySharedPlan(session)) ?? session.workspace?.teamPlan();
}

/** Says how to get this code's plan, if it has vanished or was never fetched. `tool` is the one that replies. */
export async function missingPlanNotice(session: Session, tool = ""): Promise<string | undefined> {
  if (TOOLS_THAT_REPEAT.includes(tool)) session.state.told.delete(TOLD_OF_SHARING);
  const vanished = await vanishedPlanNotice(session);
  if (vanished || session.store.index.plans.length > 0) return vanished;
  return noticeOf(await session.workspace?.teamPlan());
}

/** Says how to get back a plan whose folder was deleted: from its safety copy, and then from the remote that it had. */
export async function vanishedPlanNotice(session: Session): Promise<string | undefined> {
  const { told } = session.state;
  const ofCopy = await safetyCopyNotice(session);
  if (ofCopy || (told.has(TOLD_OF_SHARING) && session.store.index.plans.length > 0)) return ofCopy;
  const ended = await formerlySharedPlan(session);
  if (ended) told.add(TOLD_OF_SHARING);
  return noticeOf(ended);
}

/** Says that a safety copy has the missing plan: in every reply if there is no project, and once if it has no nodes. */
async function safetyCopyNotice(session: Session): Promise<string | undefined> {
  const { store, workspace, state } = session;
  const { plans } = store.index;
  if (!workspace || plans.some(({ nodeCount }) => nodeCount > 0) || (plans.length > 0 && state.told.has(TOLD)))
    return undefined;
  state.told.add(TOLD);
  // With a project the vault is loaded, and a read after a change would look at every file again.
  if (plans.length > 0) return noticeOf(await savedPlan(session, store.index));
  // The read is for a call that was refused before it loaded the vault.
  return store
    .read((index) => (index.plans.some(({ nodeCount }) => nodeCount > 0) ? undefined : savedPlan(session, index)))
    .then(noticeOf, () => undefined);
}

/** A damaged copy must not fail the call. */
async function savedPlan({ workspace }: Session, index: VaultIndex): Promise<MissingPlan | undefined> {
  return workspace?.vanishedPlan(index).catch(() => undefined);
}

async function formerlySharedPlan({ sharing }: Session): Promise<MissingPlan | undefined> {
  const cause = await sharing?.endedText();
  return cause ? { cause } : undefined;
}

export function noticeOf(missing: MissingPlan | undefined): string | undefined {
  return missing && lines([missing.cause, missing.fix, missing.command].filter(Boolean).join(" "), missing.nextStep);
}
