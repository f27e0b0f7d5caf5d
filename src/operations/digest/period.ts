import { Refusal } from "../../domain/refusal";
import { readPastTime } from "../history/read-time";
import { readPlan } from "../plans";
import { DAY_MS } from "../reconcile/finding";
import type { Session } from "../session";
import type { Digest } from "./digest";
import { lastLook } from "./last-look";

/** Of each of the digest's lists. */
export const MAX_ENTRIES = 200;
const FIRST_LOOK_DAYS = 7;

/** The time that was asked for, or else when the person last looked, or else a week ago. */
export async function periodStart(
  session: Session,
  input: { readonly since?: string; readonly pid?: string },
): Promise<Pick<Digest, "since" | "isSinceLastLook">> {
  if (!input.since) {
    const looked = await readPlan(session, input, (plan) => lastLook(session, plan));
    return { since: looked ?? Date.now() - FIRST_LOOK_DAYS * DAY_MS, isSinceLastLook: looked !== undefined };
  }
  const since = await readPastTime(input.since);
  if (since === undefined || since > Date.now())
    throw new Refusal("bad-input", 'Give a past time, such as "yesterday", "2 hours ago" or "2027-03-01 14:00".');
  return { since, isSinceLastLook: false };
}
