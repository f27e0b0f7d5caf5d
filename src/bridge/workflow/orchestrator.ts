import { constants } from "node:os";
import { Refusal } from "../../domain/refusal";
import { ARCHITECTURE } from "../../domain/workflow/files";
import type { Session } from "../../operations/session";
import { bullets, label, lines } from "../../operations/text-format";
import { unavailableLine } from "../../operations/work/unavailable-work";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import type { WorkflowTarget } from "../../operations/workflow/find-workflow";
import { pollDelay } from "../../operations/workflow/poll-delay";
import { statusText, type WorkflowStatus } from "../../operations/workflow/status";
import { AgentPool } from "./agent-pool";
import { prepareJob } from "./job-prompt";
import { readWorkflowSnapshot, type Job, type WorkflowSnapshot } from "./workflow-snapshot";
import { personText } from "./person-text";
import { RunFolder } from "./run-folder";

export interface RunOptions {
  readonly agentCommand: string;
  readonly pause: boolean;
  readonly researchers: number;
  readonly attempts: number;
  /** Both limits are in minutes. */
  readonly timeLimit: number;
  readonly researchTimeLimit: number;
}

/** How long to wait out a passing state: a note that is half saved, or the claim of an agent that is exiting. */
const RETRY_MS = 5_000;

const log = (line: string): void => console.log(`${new Date().toTimeString().slice(0, 8)} ${line}`);

/** Starts the agents that the workflow needs, until it is the person's turn. All workflow state is in the notes. */
export async function orchestrate(session: Session, named: WorkflowTarget, options: RunOptions): Promise<void> {
  if (options.agentCommand.trim() === "") throw new Refusal("bad-input", "--agent-command can't be empty.");
  const { status } = await readWorkflowSnapshot(session, named);
  const run = new Run(session, { ...named, workflow: status.id }, options);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      run.isInterrupted = true;
    });
  }
  console.log(`\n${await run.runUntilPersonIsNeeded(label(status))}`);
}

class Run {
  isInterrupted = false;
  private readonly folder: RunFolder;
  private readonly pool: AgentPool;
  private reported = "";
  private lastBusy = Date.now();

  constructor(
    private readonly session: Session,
    private readonly target: WorkflowTarget & { workflow: string },
    private readonly options: RunOptions,
  ) {
    this.folder = new RunFolder(session, target.workflow);
    this.pool = new AgentPool(options.attempts, log);
  }

  /** Returns the message for the person. */
  async runUntilPersonIsNeeded(name: string): Promise<string> {
    try {
      await this.folder.enter();
      console.log(`Running ${name}. The agents' output goes to ${this.folder.path}`);
      while (!this.isInterrupted) {
        const polledAt = Date.now();
        const snapshot = await this.pool.reconcile(
          () => this.readSnapshotWithRetries(),
          ({ lead, research }) => (lead ? [lead, ...research] : research),
        );
        const finalMessage = await this.act(snapshot);
        if (finalMessage) return finalMessage;
        await pollDelay(polledAt);
      }
      return "Stopped. Run this again to resume.";
    } finally {
      await this.pool.stopAll();
      this.folder.leave();
    }
  }

  private async readSnapshotWithRetries(): Promise<WorkflowSnapshot> {
    for (const start = Date.now(); ; await pollDelay(Date.now())) {
      try {
        return await readWorkflowSnapshot(this.session, this.target);
      } catch (error) {
        if (this.isInterrupted || Date.now() - start > RETRY_MS) throw error;
      }
    }
  }

  private async act(snapshot: WorkflowSnapshot): Promise<string | undefined> {
    const { status, lead, research } = snapshot;
    this.report(status);
    if (lead && lead.role !== "coder") this.folder.isPauseDue = this.options.pause;
    await this.syncResearchers(snapshot);
    // An architect that finds research under way would only sit and wait for it.
    if (this.pool.jobs.length > 0 || research.length > 0) {
      this.lastBusy = Date.now();
      return undefined;
    }
    if (!lead) return personText(status);
    if (lead.role === "coder") return this.implement(snapshot, lead);
    await this.start(lead);
    return undefined;
  }

  private async syncResearchers({ status, research }: WorkflowSnapshot): Promise<void> {
    const researching = (): Job[] => this.pool.jobs.filter((job) => job.research);
    for (const job of researching()) {
      const isDone = status.research.some(({ name, state }) => name === job.name && state === "done");
      if (!isDone && !research.some(({ key }) => key === job.key)) this.pool.stop(job);
    }
    for (const job of research) if (researching().length < this.options.researchers) await this.start(job);
  }

  private async implement({ status, next, hasLiveClaim }: WorkflowSnapshot, coder: Job): Promise<string | undefined> {
    const pauses = this.folder.isPauseDue && this.options.pause;
    this.folder.isPauseDue = false;
    if (pauses) {
      const advice = `The plan is ready, and no code is written yet. Read it and ${status.folder}/${ARCHITECTURE}`;
      return statusText(status, `${advice}\nEdit either as you like. Run this again to build it.`);
    }
    if (next?.task) {
      await this.start(coder);
    } else if (status.tasks.unfinished === 0) {
      await advanceWorkflow.run({ ...this.target, event: "implementation_finished" }, this.session);
    } else if (!hasLiveClaim || Date.now() - this.lastBusy > RETRY_MS) {
      const reasons = next?.stuck && bullets(next.stuck, unavailableLine);
      return statusText(
        status,
        lines("The tasks that are left can't be started:", reasons, "See to them, and run this again."),
      );
    }
    return undefined;
  }

  private async start(job: Job): Promise<void> {
    if (!this.pool.mayStart(job)) return;
    const { agentCommand, timeLimit, researchTimeLimit } = this.options;
    const prompt = await prepareJob(this.session, this.target, job, this.pool.lastFailure(job));
    this.pool.start(
      job,
      this.folder.launchFor(job, agentCommand, prompt),
      job.research ? researchTimeLimit : timeLimit,
    );
  }

  private report({ phase, tasks }: WorkflowStatus): void {
    const line = `phase ${phase}${phase === "implementing" ? `: ${tasks.done} of ${tasks.total} tasks done` : ""}`;
    if (line !== this.reported) log(line);
    this.reported = line;
  }
}
