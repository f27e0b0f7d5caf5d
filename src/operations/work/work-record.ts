import * as z from "zod";
import { digest } from "../../domain/ids";
import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Store } from "../../store/store";
import { loggedWork } from "./logged-work";

/** A finished task's record is kept this long, for undo and for the tasks that ran beside it. */
const KEEP_MS = 7 * 86_400_000;
/** Looking for old records goes through every node, so it waits until there are this many. */
const PRUNE_ABOVE = 200;

const authorshipSchema = () => z.enum(["own", "likely", "doubtful"]);

const savedEditSchema = () =>
  z.object({
    path: z.string(),
    /** Git's ids of the file's contents. Undefined where there is no file. */
    before: z.string().optional(),
    after: z.string().optional(),
    /** In a merge, the contents on the other side. */
    mergedIn: z.string().optional(),
    /** By a line's digest, how many such lines were added, or removed. No text of the code is kept. */
    lines: z.array(z.tuple([z.string(), z.number()])),
    authorship: authorshipSchema().optional(),
    /** How many completions the task's log had before it was saved, which tells a review the attempt that it is of. */
    completions: z.number().optional(),
  });

const checkpointSchema = () =>
  z.object({
    time: z.number(),
    branch: z.string().optional(),
    commit: z.string().optional(),
    /** Undefined in a checkpoint that is known only from the log. */
    worktree: z
      .object({
        root: z.string(),
        /** A digest of the last entry of its reflog. */
        reflogEntry: z.string().optional(),
        uncommitted: z.array(savedEditSchema()),
      })
      .optional(),
  });

const recordSchema = () =>
  z.object({
    /** How many starts the task's log had when this was written. */
    starts: z.number(),
    /** The checkpoint is of a pause, block or completion, and not of a start. */
    isStopped: z.boolean(),
    /** How many of the log's lists of changes it accounts for. None if the worktree lacked some of that work. */
    listsSeen: z.number().optional(),
    /** The numbers of the starts whose work it doesn't account for. See `UntracedSession`. */
    untraced: z.array(z.number()).optional(),
    checkpoint: checkpointSchema(),
    /** The task's commits, and the edits that it left uncommitted or made in a merge, up to the checkpoint. */
    commits: z.array(z.object({ hash: z.string(), subject: z.string() })),
    edits: z.array(savedEditSchema()),
    /** Commits that may be the task's, and that its log leaves out. They count whenever the worktree has them. */
    possibleCommits: z.array(z.object({ hash: z.string(), authorship: authorshipSchema() })).optional(),
  });

export type SavedEdit = z.infer<ReturnType<typeof savedEditSchema>>;
/** The state of a worktree at one moment. */
export type Checkpoint = z.infer<ReturnType<typeof checkpointSchema>>;
/** What this machine knows about a task's changes, beyond its log. It is kept beside the claims. */
export type WorkRecord = z.infer<ReturnType<typeof recordSchema>>;

let schema: ReturnType<typeof recordSchema> | undefined;

const folderOf = ({ machine }: Store, plan: Plan): string => `${machine.folder}/work/${digest(plan.project.id)}`;
const fileNameOf = (node: PlanNode): string => `${digest(node.id)}.json`;

export function recordPath(store: Store, plan: Plan, node: PlanNode): string {
  return `${folderOf(store, plan)}/${fileNameOf(node)}`;
}

/** Undefined if it is missing or damaged. The log then tells what it can. */
export async function readRecord({ storage }: Store, path: string): Promise<WorkRecord | undefined> {
  const file = await storage.read(path);
  try {
    return file && (schema ??= recordSchema()).parse(JSON.parse(file.text));
  } catch {
    return undefined;
  }
}

/** A task's record, if it is of the latest start, which may have been on another machine. */
export async function currentRecord(store: Store, plan: Plan, node: PlanNode): Promise<WorkRecord | undefined> {
  const record = await readRecord(store, recordPath(store, plan, node));
  return record?.starts === node.note.content.history.starts ? record : undefined;
}

/**
 * This runs outside the lock, so it can't be staged: whoever takes the lock empties the staging folder. A crash may
 * leave part of a record, which counts as none.
 */
export async function writeRecord({ storage }: Store, path: string, record: WorkRecord): Promise<void> {
  await storage.erase(path);
  await storage.append(path, JSON.stringify(record));
}

/** Erases the records of tasks that were closed a while ago. */
export async function pruneRecords(store: Store, plan: Plan): Promise<void> {
  const names = new Set(await store.storage.list(folderOf(store, plan)));
  const isOld = (node: PlanNode): boolean => (loggedWork(node).lastTime ?? 0) < Date.now() - KEEP_MS;
  for (const node of names.size > PRUNE_ABOVE ? plan.nodes : []) {
    if (isClosed(node.status) && names.has(fileNameOf(node)) && isOld(node))
      await store.storage.erase(recordPath(store, plan, node));
  }
}
