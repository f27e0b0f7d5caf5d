import { ARCHITECTURE } from "../../domain/workflow/files";
import type { Session } from "../../operations/session";
import { bullets, label, lines } from "../../operations/text-format";
import { unavailableLine } from "../../operations/work/unavailable-work";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import { readWorkflow, type WorkflowTarget } from "../../operations/workflow/find-workflow";
import { pollDelay } from "../../operations/workflow/poll-delay";
import { statusText, type WorkflowStatus } from "../../operations/workflow/status";
import { orchestrate, type Driver, type Run } from "../run/orchestrator";
import type { AgentOptions } from "../run/run-options";
import { TaskDriver } from "../run/task-driver";
import { prepareJob } from "./job-prompt";
import { personText } from "./person-text";
import { RoleAgents } from "./role-agents";
import { readWorkflowSnapshot, type Job, type WorkflowSnapshot } from "./workflow-snapshot";

export interface WorkflowOptions extends AgentOptions {
  readonly agentCommand: string;
  readonly pause: boolean;
  readonly researchers: number;
  /** In minutes. */
  readonly researchTimeLimit: number;
}

/** How long to wait out a passing state: a note that is half saved, or the claim of an agent that is exiting. */
const RETRY_MS = 5_000;
/** Says to pause before coding. It is a file, so that the pause still happens if the run is killed and restarted. */
const PAUSE_DUE = "pause-due";

export async function runWorkflow(session: Session, named: WorkflowTarget, options: WorkflowOptions): Promise<void> {
  const { status } = await readWorkflowSnapshot(session, named);
  const { project, pid } = await readWorkflow(session, named, (plan) => ({
    project: plan.project.id,
    pid: plan.folder,
  }));
  const target = { project, workflow: status.id, label: label(status), stopAfter: options.stopAfter };
  await orchestrate(session, target, (run) => new WorkflowDriver(run, { pid, workflow: status.id }, options));
}

/** Starts the agents that a workflow needs, until it is the person's turn. */
class WorkflowDriver implements Driver {
  private readonly roles: RoleAgents;
  /** With `--agents`, it takes the coder's place. */
  private tasks: TaskDriver | undefined;
  private reported = "";
  private lastBusy = Date.now();

  constructor(
    private readonly run: Run,
    private readonly target: { pid: string; workflow: string },
    private readonly options: WorkflowOptions,
  ) {
    this.roles = new RoleAgents(run, options.attempts);
  }

  async step(): Promise<string | undefined> {
    const { folder } = this.run;
    const snapshot = await this.roles.reconcile(
      () => this.readSnapshotWithRetries(),
      ({ lead, research }) => (lead ? [lead, ...research] : research),
    );
    const { status, lead, research } = snapshot;
    this.report(status);
    if (this.tasks && lead?.role !== "coder") return personText(status);
    if (lead && lead.role !== "coder" && this.options.pause && !folder.has(PAUSE_DUE)) folder.write(PAUSE_DUE, "");
    await this.syncResearchers(snapshot);
    // An architect that finds research under way would only sit and wait for it.
    if (this.roles.jobs.length > 0 || research.length > 0) {
      this.lastBusy = Date.now();
      return undefined;
    }
    if (!lead) return personText(status);
    if (lead.role === "coder") return this.implement(snapshot, lead);
    await this.start(lead);
    return undefined;
  }

  async close(): Promise<string> {
    await this.roles.allEnded();
    return (await this.tasks?.close()) ?? "";
  }

  private async readSnapshotWithRetries(): Promise<WorkflowSnapshot> {
    for (const start = Date.now(); ; await pollDelay(Date.now())) {
      try {
        return await readWorkflowSnapshot(this.run.session, this.target);
      } catch (error) {
        if (this.run.signal.aborted || Date.now() - start > RETRY_MS) throw error;
      }
    }
  }

  private async syncResearchers({ status, research }: WorkflowSnapshot): Promise<void> {
    const researching = (): Job[] => this.roles.jobs.filter((job) => job.research);
    for (const job of researching()) {
      const isDone = status.research.some(({ name, state }) => name === job.name && state === "done");
      if (!isDone && !research.some(({ key }) => key === job.key)) this.roles.stop(job);
    }
    for (const job of research) if (researching().length < this.options.researchers) await this.start(job);
  }

  private async implement({ status, next, hasLiveClaim }: WorkflowSnapshot, coder: Job): Promise<string | undefined> {
    const { run, target, options } = this;
    const pauses = run.folder.has(PAUSE_DUE) && options.pause;
    run.folder.remove(PAUSE_DUE);
    if (pauses) {
      const advice = `The plan is ready, and no code is written yet. Read it and ${status.folder}/${ARCHITECTURE}`;
      return statusText(status, `${advice}\nEdit either as you like. Run this again to build it.`);
    }
    if (options.agents !== undefined) {
      this.tasks ??= new TaskDriver(run, target, { ...options, agents: options.agents });
      const message = await this.tasks.step();
      if (message === undefined) return undefined;
      const now = (await this.readSnapshotWithRetries()).status;
      return now.tasks.unfinished === 0 ? this.finish() : statusText(now, message || "Run this again to go on.");
    }
    if (next?.task) {
      await this.start(coder);
    } else if (status.tasks.unfinished === 0) {
      return this.finish();
    } else if (!hasLiveClaim || Date.now() - this.lastBusy > RETRY_MS) {
      const reasons = next?.stuck && bullets(next.stuck, unavailableLine);
      return statusText(
        status,
        lines("The tasks that are left can't be started:", reasons, "See to them, and run this again."),
      );
    }
    return undefined;
  }

  private async finish(): Promise<undefined> {
    await advanceWorkflow.run({ ...this.target, event: "implementation_finished" }, this.run.session);
  }

  private async start(job: Job): Promise<void> {
    if (!this.roles.mayStart(job)) return;
    const { agentCommand, timeLimit, researchTimeLimit } = this.options;
    this.roles.start(job, {
      commandFor: () => ({ command: agentCommand }),
      prompt: await prepareJob(this.run.session, this.target, job, this.roles.lastFailure(job)),
      env: { ARCHITECT_ROLE: job.role, ARCHITECT_WORKFLOW: this.target.workflow },
      minutes: job.research ? researchTimeLimit : timeLimit,
    });
  }

  private report({ phase, tasks }: WorkflowStatus): void {
    const line = `phase ${phase}${phase === "implementing" ? `: ${tasks.done} of ${tasks.total} tasks done` : ""}`;
    if (line !== this.reported) this.run.status.log(line);
    this.reported = line;
  }
}
