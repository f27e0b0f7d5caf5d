import { existsSync, readFileSync } from "node:fs";
import { Refusal } from "../../domain/refusal";
import { count, indented, lines } from "../../operations/text-format";
import { startProcess, type AgentProcess, type LaunchOptions } from "./agent-process";
import type { Job } from "./workflow-snapshot";

/** For an agent whose job is done to say its last words. */
const GRACE_MS = 15_000;
const BACK_OFF_MS = 1_000;
/** For tasks that a coder breaks down. */
const SPARE_STARTS = 5;

interface Member {
  readonly job: Job;
  readonly process: AgentProcess;
  readonly logFile: string;
  readonly deadline: number;
  unwantedSince?: number;
  ending?: string;
}

interface Failures {
  readonly count: number;
  readonly last: string;
  readonly at: number;
}

/** The agents that are running, and how often each job has failed. */
export class AgentPool {
  private readonly members = new Set<Member>();
  private readonly failures = new Map<string, Failures>();

  /** By job: how many more starts it has, however well they go. A coder could add a task for each that it finishes. */
  private readonly startsLeft = new Map<string, number>();

  constructor(
    private readonly attempts: number,
    private readonly say: (line: string) => void,
  ) {}

  get jobs(): Job[] {
    return [...this.members].map(({ job }) => job);
  }

  lastFailure({ key }: Job): string | undefined {
    return this.failures.get(key)?.last;
  }

  mayStart(job: Job): boolean {
    const failed = this.failures.get(job.key);
    const isRested = !failed || Date.now() >= failed.at + failed.count * BACK_OFF_MS;
    return isRested && !this.jobs.some(({ name }) => name === job.name);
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
    const member: Member = { job, process, logFile: launch.logFile, deadline: Date.now() + minutes * 60_000 };
    void process.ended.then((ending) => (member.ending = ending));
    this.members.add(member);
    const failed = this.failures.get(job.key);
    this.say(`${job.name} started${failed ? `, attempt ${failed.count + 1} of ${this.attempts}` : ""}`);
  }

  /**
   * Holds the agents against the jobs that the notes still ask for. An agent is judged by what it wrote, not by its exit
   * status, and only by a look that began after it ended.
   */
  async review<T>(look: () => Promise<T>, wantedIn: (seen: T) => Job[]): Promise<T> {
    const ended = [...this.members].filter(({ ending }) => ending !== undefined);
    const seen = await look();
    const wanted = new Map(wantedIn(seen).map((job) => [job.key, job]));
    for (const key of this.failures.keys()) if (!wanted.has(key)) this.failures.delete(key);
    for (const key of this.startsLeft.keys()) if (!wanted.has(key)) this.startsLeft.delete(key);
    for (const member of ended) this.dismiss(member, wanted.get(member.job.key));

    for (const member of this.members) {
      if (!wanted.has(member.job.key)) member.unwantedSince ??= Date.now();
      if (Date.now() > member.deadline) member.process.stop("passed its time limit");
      if (Date.now() > (member.unwantedSince ?? Infinity) + GRACE_MS) member.process.stop("was no longer needed");
    }
    return seen;
  }

  /** For a job that was withdrawn, so that its agent writes no stale result. */
  stop({ key }: Job): void {
    for (const { job, process } of this.members) if (job.key === key) process.stop("was called off");
  }

  async stopAll(): Promise<void> {
    for (const { process } of this.members) process.stop("was stopped");
    await Promise.all([...this.members].map(({ process }) => process.ended));
  }

  private dismiss(member: Member, stillWanted: Job | undefined): void {
    const { job, ending = "", logFile } = member;
    this.members.delete(member);
    if (!stillWanted || [...job.open].some((task) => !stillWanted.open.has(task))) {
      this.failures.delete(job.key);
      return this.say(`${job.name} ${ending.startsWith("exited") ? "finished" : ending}`);
    }
    const failed = { count: (this.failures.get(job.key)?.count ?? 0) + 1, last: ending, at: Date.now() };
    this.failures.set(job.key, failed);
    this.say(`${job.name} ${ending} before it had finished`);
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
