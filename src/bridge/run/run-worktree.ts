import { quoted } from "../../domain/checks/check";
import type { Named } from "../../domain/phrase";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { RUN_BRANCH, safeName, taskBranch } from "../../domain/run/branches";
import { loadPlan } from "../../operations/plans";
import { recordLateCommits } from "../../operations/run/late-commits";
import type { Session } from "../../operations/session";
import { indented, lines } from "../../operations/text-format";
import { refOf } from "../../repository/run/read-branches";
import { Worktree } from "../../repository/run/worktree";
import { sessionInWorktree } from "../open-session";
import { CommandRun } from "../process/command-run";
import type { Run } from "./orchestrator";

const BY_THE_RUN = "Committed by the run, as the agent left it.";

/** The project that is run, and where. */
export interface RunContext extends Run {
  readonly pid: string;
  /** The main checkout. */
  readonly repository: string;
  /** The name under which the agents work. */
  readonly agent: string;
}

/** A worktree of the run, with the session of whoever works there. */
export class RunWorktree {
  readonly worktree: Worktree;

  /** Without a task, it is for checking the run's branch. */
  constructor(
    private readonly context: RunContext,
    private readonly task?: Named,
  ) {
    this.worktree = new Worktree(context.repository, task ? safeName(task.id) : "start", task && taskBranch(task));
  }

  get session(): Session {
    const { session, repository, agent, signal } = this.context;
    const caller = { name: agent, task: this.task?.id };
    return { ...sessionInWorktree(session, { code: this.worktree.path, mainCode: repository }, caller), signal };
  }

  loadPlan(): Promise<Plan> {
    return loadPlan(this.context.session, this.context);
  }

  /** Keeps the worktree of an earlier attempt, and otherwise makes one. Returns whether it is new. */
  async open(start = refOf(RUN_BRANCH)): Promise<boolean> {
    if (this.task && this.worktree.isPrepared) return false;
    await this.worktree.create(start);
    await this.prepare();
    return true;
  }

  /** Runs the project's `prepare`, and returns whether it has one. Nothing in the worktree may be uncommitted work. */
  async prepare(): Promise<boolean> {
    const { signal } = this.context;
    const plan = await this.loadPlan();
    const { prepare, verifyMinutes } = plan.project.note;
    if (prepare) {
      const { root, commands } = this.session.workspace!.codeOf(plan);
      if (!commands?.isTrusted(prepare)) throw new Refusal("not-allowed", `${quoted(prepare)} is not trusted.`);
      // Not through `commands`, which would skip it if it had passed in an earlier worktree with the same files.
      const running = new CommandRun(root, [prepare], verifyMinutes, new Map());
      await running.wait(undefined, signal);
      running.stopIfUnwatched();
      await running.wait();
      const { passed, ending, output } = running.results.get(prepare)!;
      const end = output.trim() && `  ${indented(output.slice(-800))}`;
      if (!passed) throw new Refusal("checks", lines(`The project's prepare, ${quoted(prepare)}, ${ending}.`, end));
    }
    await this.worktree.markPrepared(Boolean(prepare));
    return Boolean(prepare);
  }

  /** Commits what an agent left uncommitted, as the task's work. */
  async commitAll(): Promise<void> {
    const { title, id } = this.task!;
    await this.worktree.commitAll(`${title} (${id})\n\n${BY_THE_RUN}\n`);
    await this.recordCommits();
  }

  /** Brings the task's log up to date with its branch, even while the run is being stopped. */
  async recordCommits(): Promise<void> {
    const { worktree, context } = this;
    const { id } = this.task!;
    await recordLateCommits(
      { ...context.session, signal: undefined },
      { pid: context.pid, node: id },
      {
        session: { ...this.session, signal: undefined },
        head: await worktree.head(),
        async commitByRun() {
          const commit = await worktree.lastCommit();
          return commit.subject.endsWith(`(${id})`) && commit.body.includes(BY_THE_RUN) ? commit : undefined;
        },
      },
    );
  }
}
