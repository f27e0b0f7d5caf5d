import { claimedTasks } from "../../domain/claims";
import { isClosed } from "../../domain/life-cycle/status-traits";
import type { Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { RUN_BRANCH, taskBranch } from "../../domain/run/branches";
import { readyInRun, tasksToMerge, withoutOverlaps, type RunSituation } from "../../domain/run/schedule";
import { isInScope } from "../../domain/scope";
import { named } from "../../operations/find-notes";
import { loadPlan, readPlan } from "../../operations/plans";
import { missingWorkFinder } from "../../operations/run/missing-work";
import { runRepositoryOf } from "../../operations/run/obstacles";
import type { RunRepository } from "../../operations/run/run-repository";
import { runSummary, workInRunBranch } from "../../operations/run/run-summary";
import { count, lines } from "../../operations/text-format";
import { findUnder } from "../../operations/work/work-scope";
import { shellWord } from "../../repository/bridge-command";
import { readClaims } from "../../store/claims-file";
import { enterRepository } from "./enter-repository";
import type { Driver, Run } from "./orchestrator";
import type { TaskOptions } from "./run-options";
import { noteMergedWork, noteUnlistedCommits, startRunBranch } from "./run-start";
import { TaskWork } from "./task-work";

/** How long to wait out a plan that can't be read, as when its note is half saved. */
const RETRY_MS = 5_000;
/** Besides twice the tasks that were open, for those that agents add. Without a limit, that might never end. */
const SPARE_TASKS = 5;

export interface TaskTarget {
  readonly pid: string;
  readonly under?: string;
  readonly workflow?: string;
}

interface Job {
  readonly isMerge: boolean;
  readonly done: Promise<void>;
}

/** Gives each ready task an agent in a worktree, and has finished work merged. */
export class TaskDriver implements Driver {
  private begun: { trunk: string; work: TaskWork; maxTasks: number } | undefined;
  private readonly jobs = new Map<string, Job>();
  private readonly started = new Set<string>();
  /** By task, the length of its log when the run could do no more for it. It is looked at again once that changes. */
  private readonly setAside = new Map<string, number>();
  /** The tasks that may have got a branch since git was asked. */
  private newBranches = new Set<string>();
  /** What git said, until a merge changes that. */
  private repository: Promise<RunRepository | undefined> | undefined;
  private readonly findMissingWork = missingWorkFinder();
  /** From then on, what is committed on the trunk doesn't reach this run. */
  private hasMergedTrunk = false;
  private lastRead = Date.now();
  private failure: { error: unknown } | undefined;
  private wasPaused = false;

  constructor(
    private readonly run: Run,
    private readonly target: TaskTarget,
    private readonly options: TaskOptions,
  ) {}

  async step(): Promise<string | undefined> {
    const { work, maxTasks } = (this.begun ??= await this.begin());
    if (this.failure) throw this.failure.error;
    // Taken first, since what is read next may not yet show the work of a job that ends meanwhile.
    const busy = new Map(this.jobs);
    const situation = await this.read().catch((error: unknown) => {
      if (Date.now() - this.lastRead > RETRY_MS) throw error;
    });
    if (!situation || this.run.signal.aborted) return undefined;
    const { plan, claims } = situation;
    const isFree = (node: PlanNode): boolean =>
      !busy.has(node.id) && this.setAside.get(node.id) !== node.note.content.log.length;

    const claimed = claimedTasks(plan, claims).filter(({ node, claim }) => claim.task === node.id);
    for (const [id, process] of work.processes) process.setNeeded(claimed.some(({ node }) => node.id === id));
    for (const node of tasksToMerge(situation).filter(isFree)) this.merge(work, node);
    this.showPause(work);

    const working = [...this.jobs.values()].filter(({ isMerge }) => !isMerge).length;
    const room = work.backOff.allowed(this.options.agents) - working;
    if (room <= 0 && working > 0) return undefined;
    const ready = readyInRun(situation).filter(isFree);
    const failed = (node: PlanNode): number => Number(work.backOff.hasFailed(node.id));
    const isWithinLimit = (node: PlanNode): boolean => this.started.has(node.id) || this.started.size < maxTasks;
    const candidates = ready.filter(isWithinLimit).sort((a, b) => failed(a) - failed(b));
    const inHand = [...busy.keys(), ...this.jobs.keys()].flatMap((id) => plan.byRef(id) ?? []).filter(NODE.has);
    for (const node of withoutOverlaps(candidates, inHand, room)) if (isWithinLimit(node)) this.attempt(work, node);

    if (busy.size + this.jobs.size > 0) return undefined;
    if (candidates.length === 0)
      return ready.length > 0 ? this.limitText(maxTasks) : this.started.size === 0 ? "No task is ready to run." : "";
    if (!work.backOff.isHopeless) return undefined;
    const cause = "The run has given up, since its agents fail at once.";
    throw new Refusal("set-up", lines(cause, work.lastFailure, "See to that, and run this again."));
  }

  async close(): Promise<string> {
    if (!this.begun) return "";
    await Promise.all([...this.jobs.values()].map(({ done }) => done));
    const { merged, held } = this.begun.work;
    this.repository = undefined;
    const situation = await this.read();
    const code = this.run.session.workspace!.codeOf(situation.plan);
    const { trunk } = this.begun;
    const switchFirst = (await code.head())?.branch === trunk ? "" : `git switch ${shellWord(trunk)} && `;
    if (workInRunBranch(situation).length > 0) this.run.status.mergeCommand = `${switchFirst}git merge ${RUN_BRANCH}`;
    return runSummary(situation, { merged: [...merged.values()], held: [...held.values()] });
  }

  private async begin(): Promise<NonNullable<TaskDriver["begun"]>> {
    const { run, target, options } = this;
    const { context, trunk } = await enterRepository(run, target.pid, options);
    await noteUnlistedCommits(context);
    await noteMergedWork(context, trunk);
    const situation = await this.read();
    if (readyInRun(situation).length + tasksToMerge(situation).length > 0) {
      await startRunBranch(context, trunk);
      this.hasMergedTrunk = true;
    }
    this.repository = undefined;
    this.lastRead = Date.now();
    const { plan, scope } = situation;
    const open = plan.nodes.filter((node) => isInScope(node, scope) && !isClosed(node.status)).length;
    const maxTasks = options.maxTasks ?? 2 * open + SPARE_TASKS;
    return { trunk, work: new TaskWork(context, options, target.workflow), maxTasks };
  }

  /** Git is asked first, since a merge is logged before its branch goes. */
  private async read(): Promise<RunSituation> {
    const { session } = this.run;
    const { under, workflow } = this.target;
    if (!this.repository) {
      const plan = await loadPlan(session, this.target);
      this.newBranches = new Set(this.jobs.keys());
      this.repository = runRepositoryOf(plan, session.workspace?.codeOf(plan), this.options.trunk);
    }
    const added = [...this.newBranches].map((id) => taskBranch({ id }));
    const found = (await this.repository)!;
    const branches = { ...found, taskBranches: new Set([...found.taskBranches, ...added]) };
    const situation = await readPlan(session, this.target, async (plan) => {
      const part = findUnder(plan, workflow ?? under);
      const claims = await readClaims(session.store, plan);
      this.lastRead = Date.now();
      return { plan, claims, scope: part ? [part] : [], branches, agent: this.options.agent };
    });
    const { plan } = situation;
    const place = { code: session.workspace?.codeOf(plan), trunk: this.hasMergedTrunk ? undefined : found.trunk };
    return { ...situation, ...(await this.findMissingWork(plan, branches, place)) };
  }

  private attempt(work: TaskWork, node: PlanNode): void {
    const logLength = node.note.content.log.length;
    this.started.add(node.id);
    this.newBranches.add(node.id);
    this.startJob(node, false, async (task) => {
      if (!(await work.attempt(task))) this.setAside.set(task.id, logLength);
    });
  }

  private merge(work: TaskWork, node: PlanNode): void {
    const { log, history } = node.note.content;
    this.setAside.set(node.id, log.length);
    if (node.status === "in-review" && history.checks?.outcome === "failed")
      return work.hold(named(node), "Its agent handed it in with failing checks.");
    this.startJob(node, true, (task) => work.merge(task));
  }

  private startJob(node: PlanNode, isMerge: boolean, job: (task: Named) => Promise<void>): void {
    const task = named(node);
    const done = job(task)
      .catch((error: unknown) => void (this.failure ??= { error }))
      .finally(() => {
        this.jobs.delete(task.id);
        if (isMerge) this.repository = undefined;
        this.run.wake();
      });
    this.jobs.set(task.id, { isMerge, done });
  }

  private showPause({ backOff }: TaskWork): void {
    const isPaused = backOff.isPaused && !backOff.isHopeless;
    const reason = `Paused, since an agent failed at once, as on a usage limit. One tries again at ${new Date(backOff.until).toTimeString().slice(0, 8)}.`;
    if (isPaused || this.wasPaused) this.run.status.setPause(isPaused ? { reason } : undefined);
    this.wasPaused = isPaused;
  }

  private limitText(maxTasks: number): string {
    const why = this.options.maxTasks ? "which is --max-tasks" : "since the plan keeps growing. Look at what was added";
    return `Stopped after ${count(maxTasks, "task")}, ${why}. Run this again to go on.`;
  }
}
