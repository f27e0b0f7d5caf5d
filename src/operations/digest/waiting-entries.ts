import { reportLine } from "../../domain/checks/weakenings";
import { summaryOf } from "../../domain/life-cycle/summaries";
import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { waitingOnPerson, type WaitingOnPerson } from "../../domain/waiting-on-person";
import { named } from "../find-notes";
import { count } from "../text-format";
import type { WaitingEntry } from "./digest";

const entry = (kind: string, item: Item, text?: string): WaitingEntry => ({ kind, ...named(item), text });

const ENTRIES: { [Kind in keyof WaitingOnPerson]: (value: WaitingOnPerson[Kind][number]) => WaitingEntry } = {
  questions: (node) => entry("Question", node, node.note.blockedReason),
  reviews: (node) => entry("Review", node, summaryOf(node.note)),
  proposals: (proposal) => entry("Weaker check", proposal, reportLine(proposal.note)),
  workflows: (workflow) => entry("Workflow to approve", workflow),
  proposedRequirements: (requirement) => entry("Proposed requirement", requirement, bodyOf(requirement.note)),
  rechecks: ([requirement, nodes]) =>
    entry("Recheck", requirement, `It changed after work on ${count(nodes.length, "node")} began.`),
  problems: ({ path, line, message }) => ({ kind: "Problem", id: `line ${line}`, title: path, text: message }),
  drafts: (node) => entry("Draft", node),
};

/** All that waits on the person, starting with what blocks an agent. */
export function waitingEntries(plan: Plan): WaitingEntry[] {
  const waiting = waitingOnPerson(plan);
  const entriesOf = <Kind extends keyof WaitingOnPerson>(kind: Kind): WaitingEntry[] =>
    waiting[kind].map((value) => ENTRIES[kind](value));
  return (Object.keys(ENTRIES) as (keyof WaitingOnPerson)[]).flatMap(entriesOf);
}
