import { facesChecks } from "../../domain/checks/checked-rules";
import { coverageOf } from "../../domain/checks/coverage";
import { weakeningsBetween, type Weakening } from "../../domain/checks/weakenings";
import { phrase } from "../../domain/phrase";
import { PROPOSAL } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { find } from "../find-notes";
import type { Session } from "../session";
import { bullets, clip, truncate } from "../text-format";
import { guardRollUps } from "./guard-roll-ups";

/** More than these are not listed in a proposal, and so have to be proposed in parts. */
export const MAX_WEAKENINGS = 50;

/** An agent's change that was taken back, since it would weaken a check. `runTool` makes a proposal of it. */
export class WeakeningRefusal extends Refusal {
  constructor(
    readonly projectFolder: string,
    readonly weakenings: readonly Weakening[],
  ) {
    super("not-allowed", `That would weaken a check, which only a person decides:\n${weakeningsText(weakenings)}`, {
      fix: "Ask them, or propose it through update_requirement, update_node or move_node, a few checks at a time.",
    });
  }
}

export function weakeningsText(weakenings: readonly Pick<Weakening, "text">[]): string {
  return bullets(
    truncate(weakenings, 10, ({ text }) => clip(text, 500)),
    String,
  );
}

/** The last step of every change: no agent gets around a check, whichever tool it uses. */
export function guardChecks(change: PlanChange, acceptance: Session["acceptance"]): void {
  if (change.caller.role !== "agent") return;
  const { plan, coverageBefore } = change;
  const weakenings = coverageBefore ? weakeningsBetween(coverageBefore, coverageOf(plan)) : [];
  if (acceptance) recordAcceptance(change, acceptance, weakenings);
  else if (weakenings.length > 0) throw new WeakeningRefusal(plan.folder, weakenings);
  if (change.undoes) requireStartsKept(change);
  else guardRollUps(change);
}

function recordAcceptance(
  change: PlanChange,
  { proposal: ref, by }: NonNullable<Session["acceptance"]>,
  weakenings: readonly Weakening[],
): void {
  const proposal = find(change.plan, PROPOSAL, ref);
  const unlisted = weakenings.filter(({ text }) => !proposal.note.weakens.includes(text));
  if (unlisted.length > 0 || proposal.note.status !== "proposed") {
    const cause = phrase`The plan has changed since ${proposal} was made, and it would now do more than it says:\n${weakeningsText(unlisted)}`;
    throw new Refusal("stale", cause, {
      fix: "Reject it, and propose it anew.",
      advice: "Reject it, and make the change yourself.",
    });
  }
  change.set(proposal, { status: "accepted" });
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
