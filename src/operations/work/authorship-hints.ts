import { claimedTasks, claimOn, isSameWorktree, type Claims } from "../../domain/claims";
import { globsOf, listCovers } from "../../domain/globs";
import { eventsOf } from "../../domain/life-cycle/log-events";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { isInRunBranch, RUN_BRANCH } from "../../domain/run/branches";
import type { Code, Session } from "../session";
import { idsNamedIn, loggedWork, nodesLoggedSince, shortHash } from "./logged-work";
import type { Authorship, AuthorshipHints } from "./work-query";
import { readRecord, recordPath } from "./work-record";

const RECENT_RUNS_MS = 30 * 86_400_000;

interface Task {
  readonly plan: Plan;
  readonly node: PlanNode;
  readonly claims: Claims;
  readonly code: Code;
  /** The time of its checkpoint. */
  readonly since: number | undefined;
  /** Nobody has been working on it since then. */
  readonly isIdle: boolean;
}

export async function authorshipHints(session: Session, task: Task): Promise<AuthorshipHints> {
  const { plan, node, claims, code, since = Infinity, isIdle } = task;
  const { store, caller, state, states } = session;
  const neighbours = claimedTasks(plan, claims)
    .filter((other) => other.node !== node && isSameWorktree(other.claim, caller) && !other.claim.interrupted)
    .map((other) => other.node);
  const recent = since === Infinity ? [] : nodesLoggedSince(plan, since).filter((other) => other !== node);
  const records = await Promise.all(recent.map((other) => readRecord(store, recordPath(store, plan, other))));
  const recordedCommits = new Set([
    ...recent
      .flatMap((other) => loggedWork(other).sessions)
      .flatMap(({ commits }) => commits.map(({ hash }) => shortHash(hash))),
    ...records.flatMap((record) => record?.commits ?? []).map(({ hash }) => shortHash(hash)),
  ]);
  const recordedEdits = new Set(
    records
      .flatMap((record) => (record && record.checkpoint.time > since ? record.edits : []))
      .flatMap(({ path, after, authorship }) => (authorship && authorship !== "doubtful" ? `${after} ${path}` : [])),
  );

  // A subagent may finish its task without giving its name.
  const ownState = states.get(claimOn(node, claims)?.name ?? "") ?? state;
  const editedBy = (callers: readonly (typeof state)[]): Set<string> =>
    new Set(callers.flatMap(({ editedFiles }) => [...editedFiles].map((file) => code.pathOf(file))));
  const edited = editedBy([state, ownState]);
  const editedByOthers = editedBy([...states.values()]);
  const [ownGlobs, otherGlobs] = [globsOf(node), neighbours.map(globsOf)];

  const ofFile = (path: string, version?: string): Authorship | undefined => {
    const isRecorded = recordedEdits.has(`${version} ${path}`);
    if (isRecorded && isIdle) return "other";
    if (edited.has(path)) return "own";
    const isOthersFile = otherGlobs.some((globs) => listCovers(globs, path));
    if (listCovers(ownGlobs, path) && neighbours.length > 0 && !isOthersFile) return "likely";
    if (editedByOthers.has(path) && neighbours.length > 0) return "other";
    return isRecorded || (isOthersFile && !listCovers(ownGlobs, path)) ? "doubtful" : undefined;
  };

  return {
    isWorktreeShared: neighbours.length > 0,
    ofFile,
    taskNamedIn(message) {
      const named = idsNamedIn(message)
        .flatMap((id) => plan.names.withId(id))
        .filter(NODE.has);
      if (named.includes(node)) return "this";
      return named.some((other) => !node.isWithin(other)) ? "another" : undefined;
    },
    isRecordedByAnother: (hash) => recordedCommits.has(shortHash(hash)),
    isAnyInRunBranch: (paths) =>
      plan.nodes.some((each) => isInRunBranch(each) && loggedWork(each).files.some((path) => paths.includes(path))),
    mergedByRuns: () =>
      nodesLoggedSince(plan, since - RECENT_RUNS_MS)
        .flatMap(({ note }) => eventsOf(note.content.log, "merged"))
        .flatMap(({ branch, commit }) => (branch === RUN_BRANCH && /^[0-9a-f]{7,64}$/.test(commit) ? commit : [])),
  };
}
