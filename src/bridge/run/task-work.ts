import { oneAtATime } from "../../domain/one-at-a-time";
import type { Named } from "../../domain/phrase";
import { messageOf } from "../../domain/refusal";
import { RUN_BRANCH, taskBranch } from "../../domain/run/branches";
import { returnToAgent } from "../../operations/run/task-updates";
import { count, indented, label, lines, paragraphs } from "../../operations/text-format";
import { blockTask } from "../../operations/work/block-task";
import type { AgentProcess } from "./agent-process";
import { BackOff } from "./back-off";
import type { TaskOptions } from "./run-options";
import { attemptTask } from "./task-attempt";
import { mergeTask } from "./task-merge";
import { RunWorktree, type RunContext } from "./run-worktree";

/** An agent that ends sooner, with nothing done, has failed at once. */
const AT_ONCE_SECONDS = 60;

interface Setbacks {
  readonly count: number;
  readonly last: string;
}

/** Takes single tasks through an attempt or a merge, and decides what follows when one goes wrong. */
export class TaskWork {
  readonly backOff: BackOff;
  /** The agents that are running, by task. */
  readonly processes = new Map<string, AgentProcess>();
  readonly merged = new Map<string, Named>();
  /** The finished work that could not be merged, with the reason, by task. */
  readonly held = new Map<string, Named & { why: string }>();
  /** What the last agent that failed at once printed, or why it could not be started. */
  lastFailure = "";
  private readonly setbacks = new Map<string, Setbacks>();
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly context: RunContext,
    private readonly options: TaskOptions,
    private readonly workflow: string | undefined,
  ) {
    this.backOff = new BackOff(options.retryAfter);
  }

  /** Returns false if the task turned out not to be the run's to start. */
  async attempt(task: Named): Promise<boolean> {
    const { context, options, workflow, backOff } = this;
    const earlier = this.setbacks.get(task.id);
    const attempt = (earlier?.count ?? 0) + 1;
    const status = context.status.addAgent({ name: task.title, task, step: "preparing", attempt });
    let outlasted: NodeJS.Timeout | undefined;
    const onStart = (process: AgentProcess): void => {
      this.processes.set(task.id, process);
      this.log(task, `started${attempt > 1 ? `, attempt ${attempt} of ${options.attempts}` : ""}`);
      outlasted = setTimeout(() => backOff.succeed(), AT_ONCE_SECONDS * 1_000);
    };
    try {
      const result = await attemptTask(context, options, { task, workflow, setback: earlier?.last, status, onStart });
      if (!result.end) return false;
      if (result.outcome === "unfinished") {
        const { reason, wasStopped, seconds, output, logFile } = result.end;
        this.log(task, `its agent ${reason} before it had finished`);
        const failure = lines(`The agent ${reason}. Its output is in ${logFile}`, output && `  ${indented(output)}`);
        const isAtOnce = !wasStopped && !result.hasChanges && seconds < AT_ONCE_SECONDS;
        await this.onFailure(task, `Its agent ${reason} before it had finished.`, isAtOnce && failure);
      } else {
        backOff.succeed();
        this.log(task, OUTCOME_WORDS[result.outcome]);
      }
    } catch (error) {
      if (!context.signal.aborted) this.log(task, messageOf(error));
      await this.onFailure(task, "The run could not ready its worktree, or keep its work.", messageOf(error));
    } finally {
      clearTimeout(outlasted);
      this.processes.delete(task.id);
      status.remove();
    }
    return true;
  }

  async merge(task: Named): Promise<void> {
    const { context } = this;
    const attempt = (this.setbacks.get(task.id)?.count ?? 0) + 1;
    const status = context.status.addAgent({ name: task.title, task, step: "merging", attempt });
    const runWorktree = new RunWorktree(context, task);
    this.held.delete(task.id);
    try {
      const result = await this.inTurn(() => mergeTask(context, runWorktree, task));
      if (result.outcome === "held") return this.hold(task, result.reason);
      if (result.outcome === "failed") {
        if (!(await returnToAgent(context.session, { pid: context.pid, node: task.id }, result.reason)))
          return this.hold(task, `${result.reason} Send it back to have an agent see to that.`);
        this.log(task, `not merged. ${result.reason}`);
        return await this.addSetback(task, result.reason, result.details);
      }
      this.merged.set(task.id, task);
      this.setbacks.delete(task.id);
      this.log(task, `merged into ${RUN_BRANCH}`);
      await runWorktree.worktree.removeWithBranch().catch((error: unknown) => this.log(task, messageOf(error)));
    } catch (error) {
      if (!context.signal.aborted) this.hold(task, messageOf(error));
    } finally {
      status.remove();
    }
  }

  hold(task: Named, why: string): void {
    this.held.set(task.id, { ...task, why });
    this.log(task, `not merged. ${why}`);
  }

  /** `atOnce` tells of a failure that may be no fault of the task's. */
  private async onFailure(task: Named, reason: string, atOnce: string | false): Promise<void> {
    if (this.context.signal.aborted) return;
    if (atOnce === false) this.backOff.succeed();
    else this.lastFailure = atOnce;
    if (atOnce === false || this.backOff.fail(task.id).isOwnFault) await this.addSetback(task, reason);
  }

  private async addSetback(task: Named, reason: string, details?: string): Promise<void> {
    const { session, pid } = this.context;
    const failed = (this.setbacks.get(task.id)?.count ?? 0) + 1;
    this.setbacks.set(task.id, { count: failed, last: paragraphs(reason, details) });
    if (failed < this.options.attempts) return;
    this.setbacks.delete(task.id);
    const question = `The run gave up after ${count(failed, "attempt")}. ${reason} Its work is on the branch ${taskBranch(task)}. What should the next agent do?`;
    await blockTask.run({ pid, node: task.id, reason: question }, session);
    this.log(task, `given up after ${count(failed, "attempt")}, and waits for your answer`);
  }

  private log(task: Named, text: string): void {
    this.context.status.log(`${label(task)}: ${text}`);
  }
}

const OUTCOME_WORDS = {
  finished: "finished",
  asked: "has a question for you",
  split: "was split into parts",
  withdrawn: "was taken out of the run",
};
