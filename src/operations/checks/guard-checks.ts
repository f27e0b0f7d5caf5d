import { facesChecks } from "../../domain/checks/checked-rules";
import { coverageOf } from "../../domain/checks/coverage";
import { settingChangesBetween } from "../../domain/checks/setting-changes";
import { weakeningsBetween, type WeakeningReport } from "../../domain/checks/weakenings";
import { phrase, type Named } from "../../domain/phrase";
import { PROPOSAL, type Proposal } from "../../domain/plan/item";
import { listOrNothing } from "../../domain/properties/value-types";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { find } from "../find-notes";
import type { Session } from "../session";
import { bullets, clip, lines, truncate } from "../text-format";
import { guardRollUps } from "./guard-roll-ups";

/** More than these are not listed in a proposal, and so have to be proposed in parts. */
export const MAX_WEAKENINGS = 50;

const NOTHING_WEAKER: WeakeningReport = { weakens: [], changes: [] };

/** An agent's change that was taken back, since it would weaken a check. `runTool` makes a proposal of it. */
export class WeakeningRefusal extends Refusal {
  constructor(
    readonly projectFolder: string,
    readonly report: WeakeningReport,
    /** The notes that have those checks. */
    readonly holders: readonly Named[],
  ) {
    super("not-allowed", `That would weaken a check, which only a person decides:\n${weakeningsText(report)}`, {
      fix: "Ask them, or propose it through update_requirement, update_node or move_node, a few checks at a time.",
    });
  }
}

export function weakeningsText({ weakens, changes }: WeakeningReport): string {
  const list = (texts: readonly string[]): string =>
    bullets(
      truncate(texts, 10, (text) => clip(text, 500)),
      String,
    );
  return lines(list(weakens), changes.length > 0 && `Old and new values:\n${list(changes)}`);
}

/** What a call does that the proposal doesn't say, if anything. One of an earlier release names no values. */
export function unlistedIn({ note }: Proposal, report: WeakeningReport): WeakeningReport | undefined {
  const weakens = report.weakens.filter((text) => !note.weakens.includes(text));
  const changes = note.changes.length > 0 ? report.changes.filter((text) => !note.changes.includes(text)) : [];
  return weakens.length + changes.length > 0 ? { weakens, changes } : undefined;
}

/** The last step of every change: no agent gets around a check, whichever tool it uses. */
export function guardChecks(change: PlanChange, acceptance: Session["acceptance"]): void {
  if (change.caller.role !== "agent") return;
  const refusal = weakeningRefusalOf(change);
  if (acceptance) recordAcceptance(change, acceptance, refusal?.report ?? NOTHING_WEAKER);
  else if (refusal) throw refusal;
  if (change.undoes) requireStartsKept(change);
  else guardRollUps(change);
}

function weakeningRefusalOf({ plan, coverageBefore: before }: PlanChange): WeakeningRefusal | undefined {
  if (!before) return undefined;
  const after = coverageOf(plan);
  const weakenings = weakeningsBetween(before, after);
  if (weakenings.length === 0) return undefined;
  const weakens = weakenings.map(({ text }) => text);
  const changes = settingChangesBetween(before, after).map(({ text }) => text);
  const holders = new Map(weakenings.map(({ holder }) => [holder.id, holder]));
  return new WeakeningRefusal(plan.folder, { weakens, changes }, [...holders.values()]);
}

function recordAcceptance(
  change: PlanChange,
  { proposal: ref, by }: NonNullable<Session["acceptance"]>,
  report: WeakeningReport,
): void {
  const proposal = find(change.plan, PROPOSAL, ref);
  const unlisted = unlistedIn(proposal, report);
  if (unlisted || proposal.note.status !== "proposed") {
    const cause = phrase`The plan has changed since ${proposal} was made, and it would now do more than it says:\n${weakeningsText(unlisted ?? NOTHING_WEAKER)}`;
    throw new Refusal("stale", cause, {
      fix: "Reject it, and propose it anew.",
      advice: "Reject it, and make the change yourself.",
    });
  }
  // For a proposal of an earlier release, this is the last moment at which the old values are known.
  const changes = listOrNothing([...new Set([...proposal.note.changes, ...report.changes])]);
  change.set(proposal, { status: "accepted", changes });
  change.log(proposal, { type: "accepted", isPassedOn: by.role === "agent" });
  if (by.role === "agent") change.tracker.report("passed-on", proposal);
  change.summary = `accepted ${proposal.title}`;
}

/** A task's changes are counted from its start, so undoing that would hide them from the checks. */
function requireStartsKept({ plan, tracker }: PlanChange): void {
  for (const [node, before] of tracker.observed(plan)) {
    if (node.note.content.history.starts >= before.note.content.history.starts || !facesChecks(plan, node)) continue;
    throw new Refusal(
      "checks",
      phrase`The checks of ${node} count its changes from its start, so that can't be undone.`,
      {
        fix: "Give it back with pause_task instead.",
      },
    );
  }
}
