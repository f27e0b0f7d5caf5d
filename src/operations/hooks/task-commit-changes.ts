import type { FileVersions } from "../../domain/change-set";
import type { PlanNode } from "../../domain/plan/node";
import type { Code, Session } from "../session";
import { loggedWork, nodesLoggedSince, unfinishedSessions } from "../work/logged-work";
import { currentRecord, type Checkpoint } from "../work/work-record";
import type { HookProject } from "./hook-call";

/**
 * What the caller's tasks have committed to some files. Taking that back breaks no rule, and is what `complete_task`
 * asks for if it broke one. With a `turn`, it is what was committed before that, also by a task that has ended since.
 */
export async function taskCommitChanges(
  session: Session,
  { plan, inHand, code }: HookProject & { readonly code: Code },
  paths: readonly string[],
  turn?: Checkpoint,
): Promise<FileVersions[]> {
  const logged = turn ? nodesLoggedSince(plan, turn.time) : [];
  const records = await Promise.all(logged.map((node) => currentRecord(session.store, plan, node)));
  const ended = logged.filter((_node, at) => {
    const checkpoint = records[at]?.checkpoint;
    return checkpoint?.worktree?.root === code.root && checkpoint.time >= turn!.time;
  });
  const starts = new Set([...inHand, ...ended].flatMap((node) => firstStartOf(node) ?? []));
  const changes = await Promise.all([...starts].map((start) => code.versionsInOwnCommits(paths, start, turn?.commit)));
  return changes.flat();
}

function firstStartOf(node: PlanNode): string | undefined {
  const { latestWork, sessions } = loggedWork(node);
  return (unfinishedSessions(node)[0] ?? latestWork ?? sessions.at(-1))?.startCommit;
}
