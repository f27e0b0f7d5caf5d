import { backlogOf } from "../../domain/backlog";
import { claimantOf, claimOn, isUnderWay, type Claims } from "../../domain/claims";
import type { Named } from "../../domain/phrase";
import type { Plan } from "../../domain/plan/plan";
import { overlapsScope, type Scope } from "../../domain/scope";
import { parseLogTime } from "../../notes/log";
import { DAY_MS } from "../reconcile/finding";
import type { Session } from "../session";
import { bullets, clip, label, lines, truncate, type Truncated } from "../text-format";

export type SilentClaims = Truncated<Named & { readonly claimant: string; readonly since: string }>;

/** Work that another machine started, with no log entry for a day. Nothing else tells that its agent is gone. */
export function silentClaims(session: Session, plan: Plan, claims: Claims, scope: Scope): SilentClaims | undefined {
  if (!session.sharing || session.sharing.mode() === "off") return undefined;
  const silent = backlogOf(plan).underWay.flatMap((node) => {
    if (!node.rollUp.isTask || !isUnderWay(node) || claimOn(node, claims) || !overlapsScope(node, scope)) return [];
    const since = node.note.content.log.findLast(({ time }) => time)?.time;
    return since && Date.now() - parseLogTime(since) >= DAY_MS ? [{ node, since }] : [];
  });
  if (silent.length === 0) return undefined;
  return truncate(silent, 5, ({ node, since }) => ({
    id: node.ref,
    title: clip(node.title, 80),
    claimant: clip(claimantOf(node, claims), 40),
    since,
  }));
}

export function silentClaimsText(silent: SilentClaims | undefined): string | undefined {
  return (
    silent &&
    lines(
      "Started on another machine, and silent for a day or more. start_task(node, take_over: true) takes one over:",
      bullets(silent, (each) => `${label(each)}: ${each.claimant}, last logged ${each.since}`, "search_project", 700),
    )
  );
}
