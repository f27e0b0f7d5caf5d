import type { Plan } from "../../domain/plan/plan";
import { planFor } from "../plans";
import type { Session } from "../session";

/** The named project, or else every one whose code is the caller's repository. */
export function projectsHere(session: Session, pid: string | undefined): Promise<Plan[]> {
  return session.store.read((index) => {
    const own = pid ? [] : index.plans.filter((plan) => session.workspace?.isFor(plan));
    return own.length > 0 ? own : [planFor(session, index, { pid })];
  });
}
