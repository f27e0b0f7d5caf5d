import { digest } from "../ids";
import type { PlanNode } from "../plan/node";

export const BRANCH_PREFIX = "architect/";
/** Collects the finished work of every run, until the person merges it. */
export const RUN_BRANCH = `${BRANCH_PREFIX}run`;
/** Carries a shared plan, and no code. */
export const PLAN_BRANCH = `${BRANCH_PREFIX}plan`;

/** What git says about the branches that runs write. */
export interface RunBranches {
  /** The task branches that exist. A task's branch goes once its work is in the run's. */
  readonly taskBranches: ReadonlySet<string>;
  /** Of the commits with which logs say that work was merged, those that a new task would start from. */
  readonly mergedCommits: ReadonlySet<string>;
}

/** An id as the name of a branch or a folder. One that was typed by hand may be any text, even `run`. */
export function safeName(id: string): string {
  return /^[a-z]-[a-z0-9_-]{1,58}$/.test(id) ? id : digest(id);
}

export function taskBranch({ id }: Pick<PlanNode, "id">): string {
  return BRANCH_PREFIX + safeName(id);
}

/** Whether a run was the last to start the task, and its branch is still there. */
export function hasTaskBranch(node: PlanNode, { taskBranches }: RunBranches): boolean {
  const branch = taskBranch(node);
  return taskBranches.has(branch) && node.note.content.history.startBranch === branch;
}

/** Finished in a run, but so far only on its own branch. */
export function awaitsMerge(node: PlanNode, branches: RunBranches): boolean {
  const { own } = node.rollUp;
  return (own === "in-review" || own === "done") && hasTaskBranch(node, branches);
}

/** Whether the note says that its work went into the run's branch, and not yet that the trunk has it. */
export function isInRunBranch({ note }: PlanNode): boolean {
  return note.branch === RUN_BRANCH && note.content.history.merged?.branch === RUN_BRANCH;
}
