import { thisProcess } from "../../disk/processes";
import { claimOn, type Caller } from "../../domain/claims";
import { digest } from "../../domain/ids";
import type { Workflow } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { isOutstanding, type Research } from "../../domain/workflow/research";
import type { Role } from "../../domain/workflow/roles";
import { tasksOf } from "../../domain/workflow/tasks";
import type { Session } from "../../operations/session";
import { findNext, type Next } from "../../operations/work/next";
import { readWorkflow, requireKnownPhase, type WorkflowTarget } from "../../operations/workflow/find-workflow";
import { statusOf, type WorkflowStatus } from "../../operations/workflow/status";
import { readClaims } from "../../store/claims-file";

/** Something that an agent has to do. */
export interface Job {
  /** Identifies the job across snapshots. It changes with a new round or a new research request. */
  readonly key: string;
  readonly name: string;
  readonly role: Role;
  readonly research?: Research;
  /** The ids of a coder's open tasks. A coder that closes any of them has not failed. */
  readonly open: ReadonlySet<string>;
}

/** A workflow's current state, and the jobs that it needs done. */
export interface WorkflowSnapshot {
  readonly status: WorkflowStatus;
  readonly lead?: Job;
  readonly research: Job[];
  /** While implementing: what a new coder would be told. */
  readonly next?: Next;
  readonly hasLiveClaim: boolean;
}

export function readWorkflowSnapshot(session: Session, target: WorkflowTarget): Promise<WorkflowSnapshot> {
  return readWorkflow(session, target, async (plan, workflow) => {
    requireKnownPhase(plan, workflow);
    const status = await statusOf(session, plan, workflow);
    const { phase, role, round } = status;
    const work =
      role === "coder"
        ? await readTaskState(session, plan, workflow)
        : { hasLiveClaim: false, open: new Set<string>() };
    const outstanding = phase === "architecting" ? status.research.filter(isOutstanding) : [];
    return {
      ...work,
      status,
      lead: role && { key: `${role} ${round}`, name: role, role, open: work.open },
      research: outstanding.map((research) => ({
        key: `${research.name} ${digest(research.request ?? "")}`,
        name: research.name,
        role: `${research.kind}-researcher`,
        research,
        open: new Set(),
      })),
    };
  });
}

async function readTaskState(session: Session, plan: Plan, workflow: Workflow) {
  const claims = await readClaims(session.store, plan);
  const newAgent: Caller = { ...session.caller, role: "agent", name: "claude", process: thisProcess() };
  const tasks = tasksOf(workflow);
  return {
    next: findNext(session, plan, claims, newAgent, workflow),
    hasLiveClaim: tasks.some(({ node }) => claimOn(node, claims)?.interrupted === false),
    open: new Set(tasks.flatMap(({ node, status }) => (status === "todo" || status === "in-progress" ? node.id : []))),
  };
}
