import type { Session } from "../session";

const TOLD = "vanished plan";
const TOLD_OF_SHARING = "ended sharing";

/** Says how to get back a plan whose folder was deleted: from its safety copy, and then from the remote that it had. */
export async function vanishedPlanNotice(session: Session): Promise<string | undefined> {
  const { told } = session.state;
  const ofCopy = await safetyCopyNotice(session);
  if (ofCopy || told.has(TOLD_OF_SHARING)) return ofCopy;
  const ended = await session.sharing?.endedText();
  if (ended) told.add(TOLD_OF_SHARING);
  return ended;
}

/** Says that a safety copy has the missing plan: in every reply if there is no project, and once if it has no nodes. */
async function safetyCopyNotice({ store, workspace, state }: Session): Promise<string | undefined> {
  const { plans } = store.index;
  if (!workspace || plans.some(({ nodeCount }) => nodeCount > 0) || (plans.length > 0 && state.told.has(TOLD)))
    return undefined;
  state.told.add(TOLD);
  // A damaged copy must not fail the call. The read is for a call that was refused before it loaded the vault.
  return store
    .read((index) => (index.plans.some(({ nodeCount }) => nodeCount > 0) ? undefined : workspace.vanishedPlan(index)))
    .catch(() => undefined);
}
