import type { Plan } from "../../domain/plan/plan";
import { logTime } from "../../notes/log";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import type { Session } from "../session";
import { clip, inline, lines } from "../text-format";
import type { SharingStatus } from "./sharing";

export const getSharing = defineOperation({
  name: "get_sharing",
  description: "When the plan was last synced, and what is not shared yet.",
  readOnly: true,
  input: () => ({ pid: field.pid() }),
  run: (input, session) => readPlan(session, input, async (plan) => ({ status: await sharingStatusOf(session, plan) })),
  reply: ({ status }) => (status ? sharingText(status) : "This plan is not shared."),
});

/** Call it within a read of the store. Undefined if the plan is not shared. */
export async function sharingStatusOf({ sharing, store }: Session, plan: Plan): Promise<SharingStatus | undefined> {
  return sharing && sharing.mode() !== "off" ? (await sharing.load()).status(store.index, plan) : undefined;
}

export function sharingText({ remote, isAuto, time, failure, unshared, command }: SharingStatus): string {
  const shown = {
    ...unshared,
    first: unshared.first.slice(0, 5).map((each) => ({ ...each, title: clip(each.title, 60) })),
  };
  return lines(
    `Shared through ${clip(remote, 150)}, ${time ? `last synced ${logTime(new Date(time))}` : "not synced yet"}. ${isAuto ? "Your calls sync it." : `To sync: ${command}`}`,
    failure && `The last sync failed: ${clip(failure, 200)}`,
    unshared.total > 0 && `Not shared yet: ${clip(inline(shown), 500)}`,
  );
}
