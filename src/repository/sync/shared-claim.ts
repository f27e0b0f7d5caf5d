import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import type { WithSideEffects } from "../../domain/side-effects";
import { readNote } from "../../notes/read-note";
import { revertChange } from "../../operations/history/revert-change";
import { changePlan } from "../../operations/plans";
import type { Session } from "../../operations/session";
import type { JournalEntry } from "../../store/journal-entry";
import { filesOfBase } from "./base-files";
import type { PlanRepository } from "./plan-repository";
import { isInFolders } from "./project-files";
import { BusyRefusal, type SyncRun } from "./sync-run";
import type { Base } from "./sync-state";

/** One call's claim, from its first try until it is pushed. */
export class SharedClaim<T extends WithSideEffects> {
  /** Undefined while there is no claim. */
  private made: { result: T; entry: JournalEntry | undefined } | undefined;

  constructor(
    private readonly session: Session,
    private readonly start: () => Promise<T>,
  ) {}

  /** A claim that loses a race is undone before the merge, so the task's log never shows it. */
  async push(run: SyncRun): Promise<void> {
    await run.pull();
    await this.result();
    try {
      while (!(await run.push())) {
        await run.fetchAgain();
        const task = await this.task();
        if (task && (await run.hasIncoming([task.path]))) await this.withdraw();
        await run.merge();
        if (run.lostClaims.some(({ id }) => id === task?.id)) this.made = undefined;
        await this.result();
      }
    } catch (error) {
      // Many machines are starting tasks just now, so a provisional claim would most likely be lost.
      if (error instanceof BusyRefusal && (await this.withdraw())) throw new StartRefusal(error);
      throw error;
    }
  }

  /** Makes the claim if there is none. */
  async result(): Promise<T> {
    if (this.made) return this.made.result;
    const result = await this.start().catch((error: unknown) => Promise.reject(new StartRefusal(error)));
    const { store } = this.session;
    const entry = result.change && (await store.read(() => store.journal.find(result.change!.id)));
    this.made = { result, entry };
    return result;
  }

  /** Whether the task's note has a start that the remote may lack. */
  async isUnpushed(repository: PlanRepository, base: Base): Promise<boolean> {
    const task = await this.task();
    if (!task || !isInFolders(task.path, base.folders)) return false;
    const id = (await filesOfBase(repository, base).catch(() => undefined))?.get(task.path);
    const text = id && (await repository.texts([id])).get(id);
    const pushed = text ? readNote(task.path, { text }, "") : undefined;
    return (pushed?.type === "node" ? pushed.content.history.starts : 0) < task.starts;
  }

  private task(): Promise<{ id: string; path: string; starts: number } | undefined> {
    const { project, claims: [[id] = []] = [] } = this.made?.entry ?? {};
    return this.session.store.read(({ plans }) => {
      const node = id && plans.find((plan) => plan.project.id === project)?.byRef(id);
      return node && NODE.has(node) ? { id, path: node.path, starts: node.note.content.history.starts } : undefined;
    });
  }

  /** False if its notes have been changed since. The merge then settles it. */
  private async withdraw(): Promise<boolean> {
    const entry = this.made?.entry;
    if (!entry) return false;
    const { session } = this;
    try {
      await changePlan({ ...session, sharing: undefined }, { pid: entry.project }, (change) =>
        revertChange(session.store, change, entry),
      );
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
    this.made = undefined;
    return true;
  }
}

/** The task was not started. Unlike a failure to sync, the caller has to get this one. */
export class StartRefusal extends Error {
  constructor(override readonly cause: unknown) {
    super("The task was not started.");
  }
}
