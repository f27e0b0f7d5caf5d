import { Refusal } from "../../domain/refusal";
import type { Session } from "../session";

/**
 * Keeps an agent in a fresh clone from making a project beside the team's, after which agents could not tell which to
 * use. The reply's notice says how to fetch the team's.
 */
export async function requireNoSecondPlan({ caller, store, workspace }: Session): Promise<void> {
  if (caller.role !== "agent" || store.index.plans.length > 0) return;
  // The vault may not have been loaded yet.
  const isEmpty = await store.read(({ plans }) => plans.length === 0);
  if (!isEmpty || !(await workspace?.teamPlan())) return;
  throw new Refusal("set-up", "That would make a second plan beside the one that this code's remote has.", {
    fix: "If the user wants a second one, they can name it with init --project.",
  });
}
