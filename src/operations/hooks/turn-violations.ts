import { lineKey, type FileVersions } from "../../domain/change-set";
import { digest } from "../../domain/ids";
import { findViolations, type Violation } from "../checks/violations";
import type { Code, DiskFile, Session } from "../session";
import type { AuthorshipHints } from "../work/work-query";
import type { Checkpoint } from "../work/work-record";
import type { HookProject } from "./hook-call";
import { addedLines, isSameLines, linesOf } from "./line-changes";
import type { RecordFile, Timed } from "./record-file";
import { taskCommitChanges } from "./task-commit-changes";
import { wasChangedByCommand, type TurnRecord } from "./turn-log";

// An edit is checked before it happens, but a shell command can only be checked afterwards, and a person may be working
// in the same checkout. So a violation is the agent's if it is new since the turn began, appeared while one of the
// agent's commands ran, is not a copy of what was committed on another branch, and doesn't take back its task's commit.

export interface CheckedCode extends HookProject {
  readonly code: Code;
  /** Names the project and the worktree, since an agent may enter another worktree during its turn. */
  readonly scope: string;
  readonly checkpoints: RecordFile<Checkpoint>;
}

export interface TurnViolation extends Violation {
  readonly file: DiskFile;
  /** Stays the same for as long as the violation does, whatever else changes. */
  readonly key: string;
}

/** File times tell whose a change is, so git needs no hints. */
const NO_HINTS: AuthorshipHints = {
  isWorktreeShared: false,
  ofFile: () => undefined,
  taskNamedIn: () => undefined,
  isRecordedByAnother: () => false,
  mergedByRuns: () => [],
  isAnyInRunBranch: () => false,
};

/** The violations that are new since the turn began, whoever made them. */
export async function newViolations(session: Session, checked: CheckedCode): Promise<TurnViolation[]> {
  const { plan, inHand, code, checkpoints } = checked;
  const checkpoint = (await checkpoints.read()).at(-1);
  const query = { checkpoint, commits: [], edits: [], branches: [], isTakenOver: false, hints: NO_HINTS };
  const work = checkpoint && (await code.work({ ...query, firstCommit: checkpoint.commit }));
  const counts = new Map<string, number>();
  return (work ? await findViolations(plan, work.changes, inHand) : []).map((violation) => {
    const { rule, path, match } = violation;
    const file = session.workspace!.file(path, code.root);
    const what = digest(`${rule.id}\n${file.path}\n${match ? match.text : file.text()}`);
    counts.set(what, (counts.get(what) ?? 0) + 1);
    return { ...violation, file, key: `${what} ${counts.get(what)}` };
  });
}

export async function violationsOfCommands(
  session: Session,
  checked: CheckedCode,
  records: readonly Timed<TurnRecord>[],
): Promise<TurnViolation[]> {
  const seen = records.flatMap((record) => (record.type === "seen" ? [[record.key, record.changeTime] as const] : []));
  const firstSeen = new Map(seen.reverse());
  const made = (await newViolations(session, checked)).filter(({ file, key }) =>
    wasChangedByCommand(records, file, firstSeen.get(key)),
  );
  if (made.length === 0) return [];
  const turn = (await checked.checkpoints.read()).at(-1);
  const paths = made.map(({ path }) => path);
  const [elsewhere, committed] = await Promise.all([
    checked.code.versionsOnOtherBranches(paths, turn?.time ?? 0),
    taskCommitChanges(session, checked, paths, turn),
  ]);
  const undone = committed.map(({ path, before, after }) => ({ path, before: after, after: before }));
  const allowed = [...elsewhere, ...undone];
  return made.filter((violation) => !allowed.some((change) => isCopyOf(change, violation)));
}

/** Whether the violation does what `change` does. */
function isCopyOf(change: FileVersions, { path, match, file }: TurnViolation): boolean {
  if (change.path !== path) return false;
  const text = file.text();
  const lines = text === undefined ? undefined : linesOf(text);
  if (!match) return isSameLines(change.after, lines);
  const key = lineKey(lines?.[match.line - 1] ?? match.text);
  return addedLines(change).some((line) => lineKey(line.text) === key);
}
