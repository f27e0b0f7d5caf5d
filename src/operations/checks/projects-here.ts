import type { Plan } from "../../domain/plan/plan";
import { loadPlan } from "../plans";
import type { Session } from "../session";

/** The named project, or else every one whose code is the caller's repository. */
export async function projectsHere(session: Session, pid: string | undefined): Promise<Plan[]> {
  const own = pid
    ? []
    : await session.store.read(({ plans }) => plans.filter((plan) => session.workspace?.isFor(plan)));
  return own.length > 0 ? own : [await loadPlan(session, { pid })];
}
