import type { ChangeSet } from "../../domain/change-set";
import type { CodeChanges } from "../../domain/life-cycle/log-events";
import { NODE } from "../../domain/plan/item";
import { find } from "../find-notes";
import { readPlan, type ProjectSelector } from "../plans";
import type { Code, Head, Session } from "../session";
import { codeChanges } from "./code-changes";
import { startOf } from "./logged-work";

export interface TaskChanges {
  readonly code: Code;
  readonly head: Head;
  /** For the checks. */
  readonly changes: ChangeSet;
  /** For the task's log. */
  readonly logged: CodeChanges;
}

/** All the work on a task so far. Undefined outside git. Call it before taking the lock, so that nobody waits for git. */
export async function taskChanges(
  session: Session,
  target: ProjectSelector & { node: string },
): Promise<TaskChanges | undefined> {
  const { code, startCommit } = await readPlan(session, target, (plan) => ({
    code: session.workspace?.codeOf(plan),
    ...startOf(find(plan, NODE, target.node)),
  }));
  const head = await code?.head();
  if (!code || !head) return undefined;
  const [changes, logged = { commits: [], moreCommits: 0, files: [], moreFiles: 0 }] = await Promise.all([
    code.changesIn(startCommit ? { kind: "base", ref: startCommit } : { kind: "uncommitted" }),
    codeChanges(session, target),
  ]);
  return changes && { code, head, changes, logged };
}
