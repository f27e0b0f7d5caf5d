import { facesChecks } from "../../domain/checks/checked-rules";
import type { StatusRequest } from "../../domain/life-cycle/status-change";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { Item, NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Status } from "../../domain/vocabulary";
import { find } from "../find-notes";
import { readPlan, type ProjectSelector } from "../plans";
import type { Session } from "../session";
import { fetchFirst } from "../sharing/working-loop";
import { taskChanges, type TaskChanges } from "../work/task-changes";
import { recordOf } from "./check-report";
import { checkTask, requireFinishedChecks, type TaskChecks } from "./task-checks";

interface CheckedNode {
  readonly checks: TaskChecks | undefined;
  readonly work: TaskChanges | undefined;
}

/** By `Item.ref`. */
export type CheckedNodes = ReadonlyMap<string, CheckedNode>;

/** An agent that sets `status: done` meets the checks of `complete_task`. This runs them, before the lock is taken. */
export async function checkBeforeDone(
  session: Session,
  target: ProjectSelector & { status?: Status },
  nodesIn: (plan: Plan) => readonly Item[],
): Promise<CheckedNodes> {
  const checked = new Map<string, CheckedNode>();
  if (target.status !== "done" || session.caller.role !== "agent") return checked;
  await fetchFirst(session);
  // Work in review has been checked already, and setting it to done accepts it.
  const isOpen = ({ status }: PlanNode): boolean => !isClosed(status) && status !== "in-review" && status !== "blocked";
  const targets = await readPlan(session, target, (plan) =>
    nodesIn(plan)
      .filter(NODE.has)
      .filter((node) => isOpen(node) && facesChecks(plan, node))
      .map((node) => ({ node: node.ref, pid: plan.folder })),
  );
  for (const each of targets) {
    const work = await taskChanges(session, each);
    const checks = await checkTask(session, each, work);
    checked.set(each.node, { checks, work });
    // The call will be refused, so the others need not run.
    if (checks?.report.outcome === "failed" || checks?.report.outcome === "running") {
      await readPlan(session, each, (plan) => requireFinishedChecks(plan, find(plan, NODE, each.node), checks));
    }
  }
  return checked;
}

/** What a node's checks add to the request that sets it to done. */
export function checkedRequest(
  plan: Plan,
  node: PlanNode,
  checked?: CheckedNodes,
): Pick<StatusRequest, "checks" | "report"> {
  const { checks, work } = checked?.get(node.ref) ?? {};
  if (!checks) return {};
  requireFinishedChecks(plan, node, checks);
  const record = recordOf(checks.report);
  return {
    checks: record.outcome,
    report: { type: "completed", summary: "set to done", checks: record, changes: work?.logged },
  };
}
