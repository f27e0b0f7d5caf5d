import { Refusal } from "../../domain/refusal";
import { count, indented, lines } from "../../operations/text-format";
import { startAgent, type AgentEnd, type AgentProcess, type Launch } from "../run/agent-process";
import type { Run } from "../run/orchestrator";
import type { Job } from "./workflow-snapshot";

const BACK_OFF_MS = 1_000;
/** Extra starts, for subtasks that a coder adds. */
const SPARE_STARTS = 5;

interface RunningAgent {
  readonly job: Job;
  readonly process: AgentProcess;
  end?: AgentEnd;
}

interface Failures {
  readonly count: number;
  readonly last: string;
  readonly at: number;
}

/** The agents that are running in a workflow's roles, and how often each job has failed. */
export class RoleAgents {
  private readonly agents = new Set<RunningAgent>();
  private readonly failures = new Map<string, Failures>();

  /** By job: the starts left, successful or not. Without a limit, a coder that keeps adding tasks would never end. */
  private readonly startsLeft = new Map<string, number>();

  constructor(
    private readonly run: Run,
    private readonly attempts: number,
  ) {}

  get jobs(): Job[] {
    return [...this.agents].map(({ job }) => job);
  }

  lastFailure({ key }: Job): string | undefined {
    return this.failures.get(key)?.last;
  }

  mayStart(job: Job): boolean {
    const failed = this.failures.get(job.key);
    const hasBackedOff = !failed || Date.now() >= failed.at + failed.count * BACK_OFF_MS;
    return hasBackedOff && !this.jobs.some(({ name }) => name === job.name);
  }

  start(job: Job, launch: Omit<Launch, "name" | "status">): void {
    const { name, key } = job;
    const left = this.startsLeft.get(key) ?? this.attempts * (job.open.size + 1) + SPARE_STARTS;
    if (left === 0) {
      throw new Refusal("over-limit", `The ${name} keeps adding work, and its plan gets no shorter.`, {
        fix: "Look at what it added, and run this again to go on.",
      });
    }
    this.startsLeft.set(key, left - 1);
    const attempt = (this.failures.get(key)?.count ?? 0) + 1;
    const status = this.run.status.addAgent({ name, step: "working", attempt });
    const agent: RunningAgent = { job, process: startAgent(this.run, { ...launch, name, status }) };
    void agent.process.ended.then((end) => {
      agent.end = end;
      status.remove();
    });
    this.agents.add(agent);
    this.run.status.log(`${name} started${attempt > 1 ? `, attempt ${attempt} of ${this.attempts}` : ""}`);
  }

  /**
   * Takes a new snapshot, and dismisses the agents that are no longer needed. An agent that has ended succeeded if the
   * notes show progress, whatever its exit status. So it is judged only by a snapshot taken after it ended.
   */
  async reconcile<T>(readSnapshot: () => Promise<T>, wantedIn: (snapshot: T) => Job[]): Promise<T> {
    const ended = [...this.agents].filter(({ end }) => end !== undefined);
    const snapshot = await readSnapshot();
    const wanted = new Map(wantedIn(snapshot).map((job) => [job.key, job]));
    for (const key of this.failures.keys()) if (!wanted.has(key)) this.failures.delete(key);
    for (const key of this.startsLeft.keys()) if (!wanted.has(key)) this.startsLeft.delete(key);
    for (const agent of ended) this.onEnded(agent, wanted.get(agent.job.key));
    for (const { job, process } of this.agents) process.setNeeded(wanted.has(job.key));
    return snapshot;
  }

  /** For a job that was withdrawn, so that its agent writes no stale result. */
  stop({ key }: Job): void {
    for (const { job, process } of this.agents) if (job.key === key) process.stop("was called off");
  }

  async allEnded(): Promise<void> {
    await Promise.all([...this.agents].map(({ process }) => process.ended));
  }

  private onEnded(agent: RunningAgent, stillWanted: Job | undefined): void {
    const { job } = agent;
    const { reason, wasStopped, output, logFile } = agent.end!;
    this.agents.delete(agent);
    if (!stillWanted || [...job.open].some((task) => !stillWanted.open.has(task))) {
      this.failures.delete(job.key);
      return this.run.status.log(`${job.name} ${wasStopped ? reason : "finished"}`);
    }
    const failed = { count: (this.failures.get(job.key)?.count ?? 0) + 1, last: reason, at: Date.now() };
    this.failures.set(job.key, failed);
    this.run.status.log(`${job.name} ${reason} before it had finished`);
    if (failed.count < this.attempts) return;
    throw new Refusal(
      "bad-input",
      lines(
        `Gave up on ${job.name} after ${count(failed.count, "attempt")}. Its output is in ${logFile}`,
        output && `  ${indented(output)}`,
        "Run this again to try once more.",
        job.research && "To go on without it: vault-architect workflow advance research_cancelled " + job.name,
      ),
    );
  }
}
