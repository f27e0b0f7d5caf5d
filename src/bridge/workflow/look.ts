import { thisProcess } from "../../disk/processes";
import { claimOn, type Caller } from "../../domain/claims";
import { digest } from "../../domain/ids";
import type { Workflow } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { isOutstanding, type Research } from "../../domain/workflow/research";
import type { Role } from "../../domain/workflow/roles";
import { rootsOf, tasksOf } from "../../domain/workflow/work";
import type { Session } from "../../operations/session";
import { findNext, type Next } from "../../operations/work/next";
import { readWorkflow, requireKnownPhase, type WorkflowTarget } from "../../operations/workflow/find-workflow";
import { statusOf, type WorkflowStatus } from "../../operations/workflow/status";
import { readClaims } from "../../store/claims-file";

/** Something that an agent has to do. */
export interface Job {
  /** The same for as long as the notes ask for the same thing. */
  readonly key: string;
  readonly name: string;
  readonly role: Role;
  readonly research?: Research;
  /** Grows while a coder gets somewhere, so that a long plan is not taken for a failing agent. */
  readonly progress: number;
}

/** What the notes ask for now. */
export interface Look {
  readonly status: WorkflowStatus;
  readonly lead?: Job;
  readonly research: Job[];
  /** While implementing: what a new coder would be told, under each of the workflow's nodes. */
  readonly next: Next[];
  readonly hasLiveClaim: boolean;
}

export function look(session: Session, target: WorkflowTarget): Promise<Look> {
  return readWorkflow(session, target, async (plan, workflow) => {
    requireKnownPhase(plan, workflow);
    const status = await statusOf(session, plan, workflow);
    const { phase, role, round } = status;
    const work =
      role === "coder" ? await lookAtWork(session, plan, workflow) : { next: [], hasLiveClaim: false, settled: 0 };
    const outstanding = phase === "architecting" ? status.research.filter(isOutstanding) : [];
    return {
      ...work,
      status,
      lead: role && { key: `${role} ${round}`, name: role, role, progress: work.settled },
      research: outstanding.map((research) => ({
        key: `${research.name} ${digest(research.request ?? "")}`,
        name: research.name,
        role: `${research.kind}-researcher`,
        research,
        progress: 0,
      })),
    };
  });
}

async function lookAtWork(session: Session, plan: Plan, workflow: Workflow) {
  const claims = await readClaims(session.store, plan);
  const newcomer: Caller = { ...session.caller, role: "agent", name: "claude", process: thisProcess() };
  const tasks = tasksOf(workflow);
  return {
    next: rootsOf(workflow).map((root) => findNext(session, plan, claims, newcomer, root)),
    hasLiveClaim: tasks.some(({ node }) => claimOn(node, claims)?.interrupted === false),
    settled: tasks.filter(({ status }) => status !== "todo" && status !== "in-progress").length,
  };
}
