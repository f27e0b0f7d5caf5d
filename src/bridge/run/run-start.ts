import { checkedRulesOn } from "../../domain/checks/checked-rules";
import { eventsOf } from "../../domain/life-cycle/log-events";
import { NO_CHANGES } from "../../domain/change-set";
import { Refusal } from "../../domain/refusal";
import { RUN_BRANCH, taskBranch } from "../../domain/run/branches";
import { commandFailuresText } from "../../operations/checks/report-text";
import { runChecks } from "../../operations/checks/run-checks";
import { named } from "../../operations/find-notes";
import { readPlan } from "../../operations/plans";
import { recordMergedIntoTrunk } from "../../operations/run/task-updates";
import { clip, count } from "../../operations/text-format";
import { isMergedInto, mergedAmong } from "../../repository/run/merged-work";
import { mergeCommit, moveRunBranch, tipOf } from "../../repository/run/run-branch";
import { RunWorktree, type RunContext } from "./run-worktree";

/** A run may have been killed between making a commit and logging it, for a task that this one won't take up. */
export async function noteUnlistedCommits(context: RunContext): Promise<void> {
  const tasks = await readPlan(context.session, context, ({ nodes }) =>
    nodes.filter((node) => node.note.branch === taskBranch(node)).map(named),
  );
  for (const task of tasks) {
    const runWorktree = new RunWorktree(context, task);
    if (await runWorktree.worktree.isOnItsBranch()) await runWorktree.recordCommits();
  }
}

/** Logs which of the earlier runs' tasks the person has merged since. After a squash, nothing else would tell. */
export async function noteMergedWork(context: RunContext, trunk: string): Promise<void> {
  const { session, repository, status } = context;
  // Also those of tasks that have been sent back, since a squash equals only the latest commit.
  const commits = await readPlan(session, context, ({ nodes }) =>
    nodes.flatMap(({ note }) => (note.branch === RUN_BRANCH ? eventsOf(note.content.log, "merged") : [])),
  );
  if (commits.length === 0) return;
  const [trunkTip = "", tip] = await Promise.all([tipOf(repository, trunk), tipOf(repository, RUN_BRANCH)]);
  const merged = await mergedAmong(
    repository,
    [...commits.map(({ commit }) => commit), ...(tip ? [tip] : [])],
    trunkTip,
  );
  if (merged.size === 0) return;
  const { tasks } = await recordMergedIntoTrunk(session, context, merged, trunk);
  if (tasks > 0) status.log(`${trunk} now has the work of ${count(tasks, "task")} from earlier runs`);
}

/** Brings the run's branch up to date with the trunk, unless that conflicts or its checks fail. */
export async function startRunBranch(context: RunContext, trunk: string): Promise<void> {
  const { repository, status } = context;
  const [trunkTip = "", tip] = await Promise.all([tipOf(repository, trunk), tipOf(repository, RUN_BRANCH)]);
  const isFresh = tip === undefined || (await isMergedInto(repository, tip, trunkTip));
  const merge = isFresh ? { commit: trunkTip } : await mergeCommit(repository, tip, trunkTip, `Merge ${trunk}\n`);
  if (merge.conflicts) {
    const cause = `${trunk} conflicts with the work in ${RUN_BRANCH}, in ${clip(merge.conflicts.join(", "), 500)}.`;
    throw new Refusal("set-up", cause, {
      fix: `Merge one into the other, and run this again. If ${trunk} has all that you want of it: git branch -D ${RUN_BRANCH}`,
    });
  }
  await requirePassingChecks(context, merge.commit, isFresh ? trunk : `${RUN_BRANCH} with ${trunk} merged in`);
  if ((await moveRunBranch(repository, tip, merge.commit)) !== "moved")
    throw new Refusal("stale", `${RUN_BRANCH} was changed or checked out just now.`, { fix: "Run this again." });
  status.log(isFresh ? `${RUN_BRANCH} starts from ${trunk}` : `${RUN_BRANCH} goes on, with all of ${trunk} in it`);
}

/** On red checks, every task would fail for a fault that is not its own. */
async function requirePassingChecks(context: RunContext, commit: string, what: string): Promise<void> {
  const runWorktree = new RunWorktree(context);
  const plan = await runWorktree.loadPlan();
  const holders = [plan.project, ...checkedRulesOn(plan, undefined)];
  if (!holders.some(({ note }) => note.verify.length > 0)) return;
  context.status.log(`checking ${what}`);
  try {
    await runWorktree.open(commit);
    const report = await runChecks(runWorktree.session, { plan, changes: NO_CHANGES, waitsForCommands: true });
    if (report.outcome !== "failed") return;
    const cause = `Nothing was started, since the checks fail on ${what}, in a new worktree.`;
    throw new Refusal("checks", `${cause}\n\n${commandFailuresText(report)}\n`, {
      fix: `Commit a fix, or list the command under known_to_fail in the project's note. If a new worktree needs setting up, give that note a prepare command, such as npm ci.`,
    });
  } finally {
    await runWorktree.worktree.remove();
  }
}
