import type { WithSideEffects } from "../../domain/side-effects";
import type { Session } from "../session";
import type { Claimed } from "./sharing";

// After `sync --auto`, operations sync as they go. Otherwise these do nothing.

/** Before a call that would go wrong on an old plan: one that picks work, checks it, imports or undoes. */
export async function fetchFirst(session: Session): Promise<void> {
  if (session.sharing?.mode() === "auto") await (await session.sharing.load()).syncInLoop(session, "fetch");
}

/** After a change to the project in `folder`. A view doesn't wait for the remote. */
export async function pushChange(session: Session, folder: string): Promise<void> {
  if (session.sharing?.mode(folder) !== "auto") return;
  const pushed = session.sharing.load().then((engine) => engine.syncInLoop(session, "push"));
  if (session.caller.role !== "person") await pushed;
}

/** Makes a claim that no other machine has. `start` may run several times, with a session that doesn't sync. */
export async function claimAcrossMachines<T extends WithSideEffects>(
  session: Session,
  start: (session: Session) => Promise<T>,
): Promise<Claimed<T>> {
  if (session.sharing?.mode() !== "auto") return start(session);
  return (await session.sharing.load()).claim(session, () => start({ ...session, sharing: undefined }));
}

export function provisionalText(reason: string): string {
  return `This claim is provisional, since it could not be pushed: ${reason} Another machine may start the task too. The first claim that is pushed wins, and a later reply tells you if you lost.`;
}
