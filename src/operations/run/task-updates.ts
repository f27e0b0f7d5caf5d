import type { CheckRecord } from "../../domain/checks/check-record";
import { NODE } from "../../domain/plan/item";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import { find, named } from "../find-notes";
import { changeStatus } from "../life-cycle/change-status";
import { changePlan, type ProjectSelector } from "../plans";
import type { Session } from "../session";
import { count, label } from "../text-format";

// What a run writes into the notes, besides what an agent's tools do.

const LOGGED_HASH_CHARS = 10;

type Task = ProjectSelector & { readonly node: string };

/** `rechecked` are the ids of the tasks that were built on it, and have passed their checks again with it. */
export async function recordMerged(
  session: Session,
  task: Task,
  { commit: full, checks, rechecked = [] }: { commit: string; checks?: CheckRecord; rechecked?: readonly string[] },
): Promise<void> {
  const commit = full.slice(0, LOGGED_HASH_CHARS);
  await changePlan(session, task, (change) => {
    const node = find(change.plan, NODE, task.node);
    change.log(node, { type: "merged", branch: RUN_BRANCH, commit, checks });
    change.set(node, { branch: RUN_BRANCH });
    const text = `checked again after the rework of ${label(named(node))}, and passed at ${commit}`;
    for (const other of rechecked.flatMap((id) => change.plan.byRef(id) ?? []))
      if (!other.note.broken) change.log(other, { type: "remark", text });
    change.summary = `merged ${node.title} into ${RUN_BRANCH}`;
  });
}

/** For the tasks that went into the run's branch with one of `commits`. Each maps to the commit that brought it to `branch`. */
export function recordMergedIntoTrunk(
  session: Session,
  project: ProjectSelector,
  commits: ReadonlyMap<string, string>,
  branch: string,
): Promise<{ tasks: number }> {
  return changePlan(session, project, (change) => {
    const nodes = change.plan.nodes.filter(
      (node) => isInRunBranch(node) && !node.note.broken && commits.has(node.note.content.history.merged!.commit),
    );
    for (const node of nodes) {
      const commit = commits.get(node.note.content.history.merged!.commit)!;
      change.log(node, { type: "merged", branch, commit: commit.slice(0, LOGGED_HASH_CHARS) });
      change.set(node, { branch });
    }
    change.summary = `found ${count(nodes.length, "task")} merged into ${branch}`;
    return { tasks: nodes.length };
  });
}

/** Reopens work that can't be merged. Returns false if it is not in review, as when a person has accepted it. */
export async function returnToAgent(session: Session, task: Task, reason: string): Promise<boolean> {
  const { wasInReview } = await changePlan(session, task, (change) => {
    const node = find(change.plan, NODE, task.node);
    if (node.status !== "in-review") return { wasInReview: false };
    changeStatus(change, node, { action: "return", to: "todo", text: reason });
    change.summary = `reopened ${node.title}, which could not be merged`;
    return { wasInReview: true };
  });
  return wasInReview;
}
