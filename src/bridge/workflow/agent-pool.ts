import { existsSync, readFileSync } from "node:fs";
import { Refusal } from "../../domain/refusal";
import { count, indented, lines } from "../../operations/text-format";
import { startProcess, type AgentProcess, type LaunchOptions } from "./agent-process";
import type { Job } from "./workflow-snapshot";

/** How long an agent may keep running after its job is done. */
const GRACE_MS = 15_000;
const BACK_OFF_MS = 1_000;
/** Extra starts, for subtasks that a coder adds. */
const SPARE_STARTS = 5;

interface RunningAgent {
  readonly job: Job;
  readonly process: AgentProcess;
  readonly logFile: string;
  readonly deadline: number;
  unwantedSince?: number;
  endReason?: string;
}

interface Failures {
  readonly count: number;
  readonly last: string;
  readonly at: number;
}

/** The agents that are running, and how often each job has failed. */
export class AgentPool {
  private readonly agents = new Set<RunningAgent>();
  private readonly failures = new Map<string, Failures>();

  /** By job: the starts left, successful or not. Without a limit, a coder that keeps adding tasks would never end. */
  private readonly startsLeft = new Map<string, number>();

  constructor(
    private readonly attempts: number,
    private readonly log: (line: string) => void,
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

  start(job: Job, launch: LaunchOptions, minutes: number): void {
    const left = this.startsLeft.get(job.key) ?? this.attempts * (job.open.size + 1) + SPARE_STARTS;
    if (left === 0) {
      throw new Refusal("over-limit", `The ${job.name} keeps adding work, and its plan gets no shorter.`, {
        fix: "Look at what it added, and run this again to go on.",
      });
    }
    this.startsLeft.set(job.key, left - 1);
    const process = startProcess(launch);
    const agent: RunningAgent = { job, process, logFile: launch.logFile, deadline: Date.now() + minutes * 60_000 };
    void process.ended.then((endReason) => (agent.endReason = endReason));
    this.agents.add(agent);
    const failed = this.failures.get(job.key);
    this.log(`${job.name} started${failed ? `, attempt ${failed.count + 1} of ${this.attempts}` : ""}`);
  }

  /**
   * Takes a new snapshot, and stops agents that are past their time limit or no longer needed. An agent that has ended
   * succeeded if the notes show progress, whatever its exit status. So it is judged only by a snapshot taken after it
   * ended.
   */
  async reconcile<T>(readSnapshot: () => Promise<T>, wantedIn: (snapshot: T) => Job[]): Promise<T> {
    const ended = [...this.agents].filter(({ endReason }) => endReason !== undefined);
    const snapshot = await readSnapshot();
    const wanted = new Map(wantedIn(snapshot).map((job) => [job.key, job]));
    for (const key of this.failures.keys()) if (!wanted.has(key)) this.failures.delete(key);
    for (const key of this.startsLeft.keys()) if (!wanted.has(key)) this.startsLeft.delete(key);
    for (const agent of ended) this.onEnded(agent, wanted.get(agent.job.key));

    for (const agent of this.agents) {
      if (!wanted.has(agent.job.key)) agent.unwantedSince ??= Date.now();
      if (Date.now() > agent.deadline) agent.process.stop("passed its time limit");
      if (Date.now() > (agent.unwantedSince ?? Infinity) + GRACE_MS) agent.process.stop("was no longer needed");
    }
    return snapshot;
  }

  /** For a job that was withdrawn, so that its agent writes no stale result. */
  stop({ key }: Job): void {
    for (const { job, process } of this.agents) if (job.key === key) process.stop("was called off");
  }

  async stopAll(): Promise<void> {
    for (const { process } of this.agents) process.stop("was stopped");
    await Promise.all([...this.agents].map(({ process }) => process.ended));
  }

  private onEnded(agent: RunningAgent, stillWanted: Job | undefined): void {
    const { job, endReason = "", logFile } = agent;
    this.agents.delete(agent);
    if (!stillWanted || [...job.open].some((task) => !stillWanted.open.has(task))) {
      this.failures.delete(job.key);
      return this.log(`${job.name} ${endReason.startsWith("exited") ? "finished" : endReason}`);
    }
    const failed = { count: (this.failures.get(job.key)?.count ?? 0) + 1, last: endReason, at: Date.now() };
    this.failures.set(job.key, failed);
    this.log(`${job.name} ${endReason} before it had finished`);
    if (failed.count < this.attempts) return;
    const output = existsSync(logFile) && readFileSync(logFile, "utf8").trim().slice(-800);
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
