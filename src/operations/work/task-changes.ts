import type { ChangeSet } from "../../domain/change-set";
import { claimOn, isUnderWay, ownershipOf } from "../../domain/claims";
import { eventsOf, type CodeChanges } from "../../domain/life-cycle/log-events";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { messageOf } from "../../domain/refusal";
import { readClaims } from "../../store/claims-file";
import { find } from "../find-notes";
import { readPlan, type ProjectSelector } from "../plans";
import type { Code, Head, Session } from "../session";
import { clip } from "../text-format";
import { authorshipHints } from "./authorship-hints";
import { expectedWork, listsOf } from "./expected-work";
import { loggedCommit, MAX_LOGGED_CHARS, mergedCommitsOf, unfinishedSessions } from "./logged-work";
import { untracedSessions } from "./untraced-sessions";
import type { ListedWork, Work, WorkQuery } from "./work-query";
import { readRecord, recordPath, writeRecord } from "./work-record";

const MAX_LOGGED_COMMITS = 20;
const MAX_LOGGED_FILES = 50;

export interface TaskChanges {
  readonly code: Code;
  readonly head: Head;
  /** For the checks. */
  readonly changes: ChangeSet;
  readonly hasUncommitted: boolean;
  /** The branch that has some of its commits, if the worktree lacks them. */
  readonly elsewhere?: string;
  /** The earlier work that could not be found. */
  readonly missing?: ListedWork;
  /** For the task's log. */
  readonly logged: CodeChanges;
  /** For the task's note: the branch that has the work, if there is any. */
  readonly properties: { readonly branch?: string };
  /** Call once the task has been paused, blocked or completed, so that what happens from then on is not its work. */
  saveAsStopped(): Promise<void>;
}

/**
 * All the work on a task since it was last done, if it is `wanted`. Undefined outside git, and if git fails, which the
 * caller is told. Call it before taking the lock, so that nobody waits for git.
 */
export async function taskChanges(
  session: Session,
  target: ProjectSelector & { node: string },
  wanted: (node: PlanNode) => boolean = () => true,
): Promise<TaskChanges | undefined> {
  const task = await readPlan(session, target, async (plan) => {
    const [node, code] = [find(plan, NODE, target.node), session.workspace?.codeOf(plan)];
    const head = wanted(node) ? await code?.head() : undefined;
    if (!code || !head) return undefined;
    const [path, { starts }] = [recordPath(session.store, plan, node), node.note.content.history];
    const completions = eventsOf(node.note.content.log, "completed").length;
    const lists = listsOf(node).length;
    return { code, head, path, starts, completions, lists, ...(await workQueryOf(session, plan, node, code)) };
  });
  const work = task && (await orNotice(session, task.code.work(task.query)));
  if (!work) return undefined;
  const { code, head, path, starts, completions, lists, query } = task;
  // Nothing says that what lies uncommitted is the work of a task that was never started.
  const logged = forLog(query.checkpoint ? work : { ...work, files: [] });
  const listsSeen = work.missing ? 0 : lists + Number(logged.commits.length + logged.files.length > 0);
  const save = async (): Promise<void> => {
    const snapshot = await work.snapshot();
    const edits = snapshot.edits.map((edit) => ({ completions, ...edit }));
    const untraced = query.untraced?.map(({ number }) => number);
    await writeRecord(session.store, path, { ...snapshot, edits, starts, listsSeen, untraced, isStopped: true });
  };
  return {
    code,
    head,
    changes: work.changes,
    hasUncommitted: work.hasUncommitted,
    elsewhere: work.elsewhere?.branch,
    missing: work.missing,
    logged,
    properties: work.branch && query.checkpoint ? { branch: work.branch } : {},
    saveAsStopped: async () => query.checkpoint && orNotice(session, save()),
  };
}

/** Work on the plan goes on when git, or this machine's record, fails. */
export function orNotice<T>(session: Session, attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch(
    (error: unknown) => void session.store.notices.add(`The task's changes were not recorded. ${messageOf(error)}`),
  );
}

/** What is known of a task's work: from this machine's record, and from the log for what happened elsewhere. */
export async function workQueryOf(
  session: Session,
  plan: Plan,
  node: PlanNode,
  code: Code,
): Promise<{ query: WorkQuery; isStopped: boolean }> {
  const { store, caller } = session;
  const [stored, claims] = await Promise.all([
    readRecord(store, recordPath(store, plan, node)),
    readClaims(store, plan),
  ]);
  const sessions = unfinishedSessions(node);
  const { starts } = node.note.content.history;
  const record = stored && stored.starts > starts - sessions.length ? stored : undefined;
  const last = sessions.at(-1);
  const current = record?.starts === starts ? record : undefined;
  const checkpoint =
    current?.checkpoint ?? (last && { time: last.startTime ?? 0, branch: last.startBranch, commit: last.startCommit });
  const ownership = ownershipOf(node, claims, caller);
  const isIdle = !isUnderWay(node) || ownership === "interrupted";
  const isForeign = last !== undefined && !current && !claimOn(node, claims);
  const query: WorkQuery = {
    commits: [...sessions.flatMap(({ commits }) => commits), ...(record?.commits ?? [])],
    mergedCommits: mergedCommitsOf(node),
    edits: record?.edits ?? [],
    possibleCommits: record?.possibleCommits,
    checkpoint,
    until: current?.isStopped ? undefined : last?.stopTime,
    isTakenOver: ownership !== "mine",
    isInterrupted: ownership === "interrupted",
    foreignStart: isForeign
      ? { isListed: last.commits.length + last.files.length > 0 && !last.hasMoreCommits }
      : undefined,
    // A run builds again what its worktree lacks, and merges only what it has checked.
    ...(caller.task === undefined && {
      expected: expectedWork(node, record, code.root),
      untraced: untracedSessions(node, record, isForeign),
    }),
    firstCommit: sessions[0]?.startCommit,
    branches: [node.note.branch, ...sessions.map(({ startBranch }) => startBranch)].filter(
      (name) => name !== undefined,
    ),
    hints: await authorshipHints(session, { plan, node, claims, code, since: checkpoint?.time, isIdle }),
  };
  return { query, isStopped: last?.stopTime !== undefined && current?.isStopped === true };
}

/**
 * Missing work is listed again, since the latest list stands for the whole task. Of many commits the latest are kept,
 * since they tell whether the work was merged.
 */
function forLog({ missing, ...found }: Pick<Work, "commits" | "files" | "missing">): CodeChanges {
  const commits = [...(missing?.commits ?? []), ...found.commits];
  const files = [...(missing?.files ?? []), ...found.files];
  return {
    commits: commits.slice(-MAX_LOGGED_COMMITS).map(loggedCommit),
    moreCommits: Math.max(0, commits.length - MAX_LOGGED_COMMITS),
    files: files.slice(0, MAX_LOGGED_FILES).map((file) => ({ ...file, path: clip(file.path, MAX_LOGGED_CHARS) })),
    moreFiles: Math.max(0, files.length - MAX_LOGGED_FILES),
  };
}
