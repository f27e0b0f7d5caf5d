import { reportLine } from "../../domain/checks/weakenings";
import type { Note } from "../../domain/note";
import { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { named } from "../find-notes";
import { joinFacts } from "../text-format";
import type { DigestEntry } from "./digest";
import type { Evidence } from "./evidence";
import { logSummaryOf } from "./log-summary";

const isDone = (note: Note | undefined): boolean => note?.type === "node" && note.status === "done";

/** The work that was finished in the period and is still done. A parent counts only if its own log says so. */
export function finishedWork(plan: Plan, evidence: Evidence): Map<PlanNode, DigestEntry> {
  const finished = new Map<PlanNode, DigestEntry>();
  for (const node of plan.nodes) {
    const finish = node.status === "done" && finishOf(node, evidence);
    if (finish) finished.set(node, { ...named(node), ...finish });
  }
  return finished;
}

function finishOf(node: PlanNode, evidence: Evidence): Omit<DigestEntry, "id" | "title"> | undefined {
  const { finish, built } = logSummaryOf(node);
  const revision = evidence.revisions.get(node.id).find(({ before, after }) => isDone(after) && !isDone(before));
  if (finish) {
    const { time, who, acceptedBy } = finish;
    const isInPeriod = evidence.isLoggedSince(node, time);
    if (!isInPeriod && !revision?.isPulled) return undefined;
    const what = joinFacts(acceptedBy && `accepted by ${acceptedBy}`, !isInPeriod && "committed or pulled later");
    return { time, who, what, text: built };
  }
  // A note that was added as done, as by an import, describes work from before.
  if (!revision?.before || !node.rollUp.isLeaf) return undefined;
  const { time, who, isReceived } = revision;
  return { time, who, isReceived, what: "marked as done", text: built };
}

/** Done tasks of which only the file's time is known. */
export function perhapsFinishedWork(plan: Plan, evidence: Evidence, finished: Map<PlanNode, unknown>): DigestEntry[] {
  return plan.nodes.flatMap((node) => {
    const isUndated = node.status === "done" && node.rollUp.isLeaf && !finished.has(node) && !logSummaryOf(node).finish;
    const time = isUndated && evidence.unexplainedEditTime(node);
    return time ? { ...named(node), time, what: "its file changed, but no log says when it was done" } : [];
  });
}

export function passedOnAcceptances(plan: Plan, evidence: Evidence): DigestEntry[] {
  return [...plan.items()].flatMap((item) => {
    const { note } = item;
    if (note.type !== "node" && note.type !== "workflow" && note.type !== "proposal") return [];
    const isPulled = (time: number): boolean =>
      evidence.revisions
        .get(item.id)
        .some(({ isPulled, before, after }) => isPulled && hasPassedOn(after, time) && !hasPassedOn(before, time));
    return logSummaryOf(item)
      .passedOn.filter(({ time }) => evidence.isLoggedSince(item, time) || isPulled(time))
      .map((entry) => ({
        ...named(item),
        ...entry,
        ...(note.type === "proposal" && { what: "weakens a check", text: reportLine(note) }),
      }));
  });
}

function hasPassedOn(note: Note | undefined, time: number): boolean {
  return note !== undefined && logSummaryOf(new Item(note)).passedOn.some((entry) => entry.time === time);
}
