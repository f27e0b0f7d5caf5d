import type { Session } from "../session";

const TOLD = "vanished plan";

/** Where there is no plan, every reply says that a safety copy has one. Where it is only empty, the first does. */
export async function vanishedPlanNotice({ store, workspace, state }: Session): Promise<string | undefined> {
  const { plans } = store.index;
  if (!workspace || plans.some(({ nodeCount }) => nodeCount > 0) || (plans.length > 0 && state.told.has(TOLD)))
    return undefined;
  state.told.add(TOLD);
  // A damaged copy must not fail the call. The read is for a call that was refused before it loaded the vault.
  return store
    .read((index) => (index.plans.some(({ nodeCount }) => nodeCount > 0) ? undefined : workspace.vanishedPlan(index)))
    .catch(() => undefined);
}
