import { isUnderWay } from "../../domain/claims";
import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { taskBranch } from "../../domain/run/branches";
import { changePlan, readPlan, type ProjectSelector } from "../plans";
import type { Session } from "../session";
import { loggedCommit, loggedWork, shortHash, unfinishedSessions } from "../work/logged-work";
import { taskChanges } from "../work/task-changes";

type Task = ProjectSelector & { readonly node: string };
type Commit = CodeChanges["commits"][number];

interface TaskWorktree {
  /** Of whoever works there. */
  readonly session: Session;
  readonly head: string;
  /** Its last commit, if the run made that for this task. */
  readonly commitByRun: () => Promise<Commit | undefined>;
}

/**
 * Logs what was committed in a task's worktree after its agent had listed its work. It goes by git and the log alone,
 * so it also makes up for a run that was killed before it got here.
 */
export async function recordLateCommits(session: Session, task: Task, worktree: TaskWorktree): Promise<void> {
  const node = await readPlan(session, task, (plan) => taskLacking(plan, task, worktree.head));
  if (!node) return;
  const isAccepted = unfinishedSessions(node).length === 0;
  const work = isAccepted ? undefined : await taskChanges(worktree.session, task);
  const changes = isAccepted ? acceptedWorkWith(node, await worktree.commitByRun()) : work?.logged;
  if (!changes?.commits.some(({ hash }) => !isListed(node, hash))) return;
  // First, since only the log shows whether this has to be done again.
  await work?.saveAsStopped();
  await changePlan(session, task, (change) => {
    const current = taskLacking(change.plan, task, worktree.head);
    if (current) change.log(current, { type: "committed", branch: taskBranch(current), changes });
    change.summary = `listed the commits of ${node.title}`;
    return {};
  });
}

/** The task, if its latest work was a run's and its log lacks `commit`. Work under way is listed when it stops. */
function taskLacking(plan: Plan, task: Task, commit: string): PlanNode | undefined {
  const node = plan.byRef(task.node);
  if (!node || !NODE.has(node) || node.note.broken || isUnderWay(node)) return undefined;
  return node.note.content.history.startBranch === taskBranch(node) && !isListed(node, commit) ? node : undefined;
}

function isListed(node: PlanNode, commit: string): boolean {
  const listed = loggedWork(node).sessions.flatMap(({ commits }) => commits);
  return listed.some(({ hash }) => shortHash(hash) === shortHash(commit));
}

/** A task that is done has no changes to read any more, so the commit is added to those that it had. */
function acceptedWorkWith(node: PlanNode, commit: Commit | undefined): CodeChanges | undefined {
  if (!commit) return undefined;
  const added = loggedCommit(commit);
  return { commits: [...(loggedWork(node).latestWork?.commits ?? []), added], moreCommits: 0, files: [], moreFiles: 0 };
}
