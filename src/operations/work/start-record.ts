import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Code, Session } from "../session";
import { workQueryOf } from "./task-changes";
import type { Work } from "./work-query";
import { pruneRecords, recordPath, writeRecord, type Checkpoint } from "./work-record";

/** Saves the baseline of a task that has been started, and tells where its earlier commits are. */
export type RecordStart = (baseline: Checkpoint) => Promise<Work["elsewhere"]>;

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
  const { query, isStopped } = await workQueryOf(session, plan, node, code);

  return async (checkpoint) => {
    // Work that was stopped is complete in the record. Any other is brought up to date first.
    const earlier = query.checkpoint && (await code.work(isStopped ? { ...query, checkpoint } : query));
    const { commits = [], edits = [] } = (await earlier?.snapshot()) ?? {};
    await writeRecord(store, path, { starts, isStopped: false, checkpoint, commits, edits });
    await pruneRecords(store, plan);
    return earlier?.elsewhere;
  };
}
