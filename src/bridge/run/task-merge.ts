import { setTimeout as delay } from "node:timers/promises";
import { NO_CHANGES, type ChangeSet } from "../../domain/change-set";
import { checkedRulesOf, facesChecks } from "../../domain/checks/checked-rules";
import type { Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import { workBuiltOn } from "../../domain/run/built-on";
import { inlineCode } from "../../notes/log-checks";
import { recordOf, type CheckReport } from "../../operations/checks/check-report";
import { failuresText, otherResultsText } from "../../operations/checks/report-text";
import { runChecks } from "../../operations/checks/run-checks";
import { find } from "../../operations/find-notes";
import { recordMerged } from "../../operations/run/task-updates";
import { clip, label } from "../../operations/text-format";
import { unfinishedSessions } from "../../operations/work/logged-work";
import { commitsSince, isAncestor, mergeCommit, moveRunBranch, tipOf } from "../../repository/run/run-branch";
import type { RunContext, RunWorktree } from "./run-worktree";

const CHECKED_OUT_POLL_MS = 1_000;

export type MergeResult =
  | { readonly outcome: "merged" }
  /** No agent could change that. */
  | { readonly outcome: "held"; readonly reason: string }
  /** `reason` goes into the note, which never holds a command's output. `details` are for the next agent. */
  | { readonly outcome: "failed"; readonly reason: string; readonly details?: string };

const listOf = (items: readonly string[]): string => clip(items.join(", "), 500);

/** Merges a finished task into the run's branch, if it passes its checks as merged. Call it for one task at a time. */
export async function mergeTask(context: RunContext, runWorktree: RunWorktree, task: Named): Promise<MergeResult> {
  const { repository, session, pid } = context;
  const { worktree } = runWorktree;
  context.signal.throwIfAborted();
  await runWorktree.open();
  const marked = await worktree.withConflictMarks();
  if (marked.length > 0) return { outcome: "failed", reason: `It still has conflict markers, in ${listOf(marked)}.` };
  await runWorktree.commitAll();
  const [tip, head] = await Promise.all([tipOf(repository, RUN_BRANCH), worktree.head()]);
  if (tip === undefined) throw new Refusal("not-found", `The branch ${RUN_BRANCH} has been deleted.`);
  const merge = await mergeCommit(repository, tip, head, `Merge ${label(task)}\n`);
  if (merge.conflicts)
    return { outcome: "failed", reason: `It conflicts with ${RUN_BRANCH}, in ${listOf(merge.conflicts)}.` };

  const plan = await runWorktree.loadPlan();
  const node = find(plan, NODE, task.id);
  const { merged, checks } = node.note.content.history;
  // A run was cut short just before it removed the task's branch.
  if (merged && merge.commit === tip) return { outcome: "merged" };
  const builtOn = workBuiltOn(node);
  const alsoFor = [...new Set([...builtOn, ...(await mergedMeanwhile(context, plan, node, tip))])];
  const isUpToDate = await isAncestor(repository, tip, head);
  const hasPassedOnSameFiles =
    isUpToDate && checks?.outcome === "passed" && !checks.hasUncommitted && head.startsWith(checks.commit ?? "-");

  let report: CheckReport | undefined;
  if ([...(hasPassedOnSameFiles ? [] : [node]), ...alsoFor].some((each) => facesChecks(plan, each))) {
    await worktree.advanceTo(merge.commit);
    const target = { plan, node, alsoFor, changes: await changesSince(runWorktree, plan, tip), waitsForCommands: true };
    report = await runChecks(runWorktree.session, target);
    // What was merged in may need other packages.
    if (!isUpToDate && report.commands.some(({ status }) => status === "failed") && (await runWorktree.prepare()))
      report = await runChecks(runWorktree.session, target);
    if (report.outcome === "unverified")
      return { outcome: "held", reason: `It is not verified. ${otherResultsText({ ...report, keptRules: [] })}` };
    if (report.outcome === "failed") return failureOf(report);
  }

  if (!(await moveWhenFree(context, tip, merge.commit))) return mergeTask(context, runWorktree, task);
  const rechecked = report ? builtOn.map(({ id }) => id) : [];
  await recordMerged(
    session,
    { pid, node: task.id },
    { commit: merge.commit, checks: report && recordOf(report), rechecked },
  );
  return { outcome: "merged" };
}

/** The tasks that were merged since this one began. Each has passed without it, and it without them. */
async function mergedMeanwhile(
  { repository }: RunContext,
  plan: Plan,
  node: PlanNode,
  tip: string,
): Promise<PlanNode[]> {
  const start = unfinishedSessions(node)[0]?.startCommit;
  if (start === undefined || tip.startsWith(start)) return [];
  const commitOf = ({ note }: PlanNode): string => note.content.history.merged!.commit;
  const hasRuleCommands = checkedRulesOf(plan).some(({ note }) => note.verify.length > 0);
  const hasCommands = ({ note }: PlanNode): boolean => hasRuleCommands || note.verify.length > 0;
  const candidates = plan.nodes.filter((other) => other !== node && isInRunBranch(other) && hasCommands(other));
  const commits = await commitsSince(repository, start, tip, candidates.map(commitOf));
  return candidates.filter((other) => commits.includes(commitOf(other)));
}

/** What the merge adds to the run's branch. */
async function changesSince({ session }: RunWorktree, plan: Plan, tip: string): Promise<ChangeSet> {
  // Only requirements look at the changes.
  if (checkedRulesOf(plan).length === 0) return NO_CHANGES;
  const code = session.workspace!.codeOf(plan);
  const [all, uncommitted] = await Promise.all([
    code.changesIn({ kind: "base", ref: tip }),
    code.changesIn({ kind: "uncommitted" }),
  ]);
  const prepared = new Set(uncommitted!.files.map(({ path }) => path));
  return {
    ...all!,
    files: all!.files.flatMap((file) => (prepared.has(file.path) ? [] : { ...file, isSurelyOwn: true })),
  };
}

function failureOf(report: CheckReport): MergeResult {
  const failed = recordOf(report).results.filter(({ result }) => result === "failed");
  const names = failed.map(({ name, isCommand }) => (isCommand ? inlineCode(name) : name));
  return {
    outcome: "failed",
    reason: `Merged with ${RUN_BRANCH}, it fails ${listOf(names)}.`,
    details: failuresText(report),
  };
}

/** Moving a branch would change the checkout of a person who is looking at it. False if somebody else has moved it. */
async function moveWhenFree({ repository, status, signal }: RunContext, from: string, to: string): Promise<boolean> {
  for (let hasWaited = false; ; hasWaited = true) {
    const result = await moveRunBranch(repository, from, to);
    if (typeof result === "string") {
      if (hasWaited) status.setPause(undefined);
      return result === "moved";
    }
    status.setPause({ reason: `Merging waits, since ${RUN_BRANCH} is checked out in ${result.checkedOutIn}.` });
    await delay(CHECKED_OUT_POLL_MS, undefined, { signal });
  }
}
