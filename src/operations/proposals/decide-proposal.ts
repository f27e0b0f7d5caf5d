import type { WeakeningReport } from "../../domain/checks/weakenings";
import { unattendedRefusal } from "../../domain/life-cycle/refusals";
import { phrase, type Named } from "../../domain/phrase";
import { PROPOSAL, type Proposal } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import type { WithSideEffects } from "../../domain/side-effects";
import { weakeningsText } from "../checks/guard-checks";
import { find, named } from "../find-notes";
import { field } from "../input";
import { defineOperation, perform } from "../operation";
import { changePlan, readPlan } from "../plans";
import type { Session } from "../session";
import { fetchFirst } from "../sharing/working-loop";
import { label, lines } from "../text-format";

export interface Decision extends Named, WeakeningReport, WithSideEffects {
  readonly isAccepted: boolean;
}

export interface ProposalTarget {
  readonly pid?: string;
  /** The proposal's id or title. */
  readonly node: string;
}

export const decideProposal = defineOperation({
  name: "decide_proposal",
  destructive: true,
  description: "Accept or reject an agent's proposal to weaken a check.",
  input: () => ({
    proposal: field.line(),
    accept: field.flag("Without it, the proposal is rejected"),
    pid: field.pid(),
  }),
  async run(input, session): Promise<Decision> {
    // A teammate may have decided it already.
    await fetchFirst(session);
    return decide(session, { pid: input.pid, node: input.proposal }, input.accept ?? false);
  },
  reply: (decision) =>
    decision.isAccepted
      ? lines(`Accepted and applied: ${label(decision)}`, weakeningsText(decision))
      : `Rejected: ${label(decision)}. The checks stay as they are.`,
});

/** The caller fetches first. */
export function decide(session: Session, target: ProposalTarget, isAccepted: boolean): Promise<Decision> {
  return isAccepted ? accept(session, target) : reject(session, target);
}

function reject(session: Session, target: ProposalTarget): Promise<Decision> {
  return changePlan(session, target, (change) => {
    const proposal = findWaiting(change.plan, target.node);
    change.set(proposal, { status: "rejected" });
    change.log(proposal, { type: "rejected" });
    change.summary = `rejected ${proposal.title}`;
    return decisionOn(proposal, false);
  });
}

async function accept(session: Session, target: ProposalTarget): Promise<Decision> {
  if (session.caller.isUnattended) throw unattendedRefusal("Weakening a check");
  const { proposal, pid } = await readPlan(session, target, (plan) => ({
    proposal: findWaiting(plan, target.node),
    pid: plan.folder,
  }));
  // Loaded late, since one of these operations leads here.
  const { PROPOSABLE } = await import("./proposable");
  const operation = PROPOSABLE.find(({ name }) => name === proposal.note.call);
  const call = proposedInput(proposal);
  if (!operation || !call) throw damaged(proposal);
  // With an agent's rights, so that the call can't also do what only a person may, such as skip the checks.
  const caller = { ...session.caller, role: "agent" } as const;
  const acceptance = { proposal: proposal.ref, by: session.caller };
  const result = await perform(operation, { ...call, pid }, { ...session, caller, acceptance });
  const { sideEffects, change } = result as WithSideEffects;
  return { ...decisionOn(proposal, true), sideEffects, change };
}

function decisionOn(proposal: Proposal, isAccepted: boolean): Omit<Decision, keyof WithSideEffects> {
  const { weakens, changes } = proposal.note;
  return { ...named(proposal), isAccepted, weakens, changes };
}

function findWaiting(plan: Plan, name: string): Proposal {
  const proposal = find(plan, PROPOSAL, name);
  if (proposal.note.status === "proposed") return proposal;
  throw new Refusal("wrong-status", phrase`${proposal} is already ${proposal.note.status}.`);
}

/** The input of the call that accepting makes. Undefined if it can't be read. */
export function proposedInput(proposal: Proposal): Record<string, unknown> | undefined {
  try {
    return { ...(JSON.parse(proposal.note.input ?? "") as object) };
  } catch {
    return undefined;
  }
}

function damaged(proposal: Proposal): Refusal {
  return new Refusal("broken-note", phrase`${proposal} holds no call that can be made, so it can only be rejected.`);
}
