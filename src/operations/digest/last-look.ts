import { digest } from "../../domain/ids";
import type { Plan } from "../../domain/plan/plan";
import { RecordFile } from "../hooks/record-file";
import { field } from "../input";
import { defineOperation } from "../operation";
import { loadPlan } from "../plans";
import type { Session } from "../session";

/** Looks that are closer together are one visit, so that a reload or a second command shows the same digest. */
const VISIT_GAP_MS = 30 * 60_000;

interface Look {
  /** Where this visit's digest starts. Missing during the first visit. */
  readonly since?: number;
}

/** Shared by the views and commands on this machine. */
function looksAt(session: Session, plan: Plan): RecordFile<Look> {
  return new RecordFile(session, `${digest(plan.project.id)}.looks.jsonl`);
}

/** When the person last looked, before the present visit. */
export async function lastLook(session: Session, plan: Plan): Promise<number | undefined> {
  const looks = await looksAt(session, plan).read();
  const last = looks.at(-1);
  if (last && Date.now() - last.time > VISIT_GAP_MS) return last.time;
  // Not the last look's own start: a click can both focus the window and mark as seen, in either order.
  return looks.reduce((latest, { since = 0 }) => Math.max(latest, since), 0) || undefined;
}

export const recordLook = defineOperation({
  name: "record_look",
  description: "Record that the person has looked at the digest.",
  readOnly: true,
  input: () => ({ mark_seen: field.flag(), pid: field.pid() }),
  async run(input, session) {
    const plan = await loadPlan(session, input);
    const since = input.mark_seen ? Date.now() : await lastLook(session, plan);
    const writing = looksAt(session, plan).append({ since });
    // A vault that can't be written still has a digest. Only a mark that was asked for has to be kept.
    await (input.mark_seen ? writing : writing.catch(() => undefined));
    return { since };
  },
  reply: () => "Recorded.",
});
