import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Code, Session } from "../session";
import { listsOf } from "./expected-work";
import { workQueryOf } from "./task-changes";
import type { Authorship, UntracedSession, Work } from "./work-query";
import { pruneRecords, recordPath, writeRecord, type Checkpoint } from "./work-record";

/** What the worktree lacks, or may lack, of a task's earlier work. */
export type AbsentWork = Pick<Work, "elsewhere" | "missing"> & { readonly untraced?: UntracedSession };

/** Saves the baseline of a task that has been started. */
export type RecordStart = (baseline: Checkpoint) => Promise<AbsentWork>;

/** Reads a task's earlier work before its log has the new start. The result is run afterwards, outside the lock. */
export async function prepareStartRecord(
  session: Session,
  plan: Plan,
  node: PlanNode,
  { code, isNewStart }: { code: Code; isNewStart: boolean },
): Promise<RecordStart> {
  const { store } = session;
  const path = recordPath(store, plan, node);
  const starts = node.note.content.history.starts + Number(isNewStart);
  const lists = listsOf(node).length;
  const { query, isStopped } = await workQueryOf(session, plan, node, code);

  return async (checkpoint) => {
    // Work that was stopped is complete in the record. Any other is brought up to date first.
    const earlier = query.checkpoint && (await code.work(isStopped ? { ...query, checkpoint } : query));
    const { commits = [], edits = [], possibleCommits = [] } = (await earlier?.snapshot()) ?? {};
    // Once another machine has listed its work, what only may be part of that belongs to this start's baseline.
    const isListedElsewhere = query.foreignStart !== undefined && query.until !== undefined;
    const isKept = ({ authorship }: { authorship?: Authorship }): boolean =>
      !isListedElsewhere || authorship !== "doubtful";
    const work = { commits, edits: edits.filter(isKept), possibleCommits: possibleCommits.filter(isKept) };
    const untraced = query.untraced?.map(({ number }) => number);
    const listsSeen = earlier?.missing ? 0 : lists;
    await writeRecord(store, path, { ...work, starts, listsSeen, untraced, isStopped: false, checkpoint });
    await pruneRecords(store, plan);
    return { elsewhere: earlier?.elsewhere, missing: earlier?.missing, untraced: query.untraced?.at(-1) };
  };
}
