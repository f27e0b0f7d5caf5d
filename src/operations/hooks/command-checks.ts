import { checkedRulesOf, hasFileChecks } from "../../domain/checks/checked-rules";
import { digest } from "../../domain/ids";
import { findViolations, type Violation } from "../checks/violations";
import type { Code, Session } from "../session";
import type { AuthorshipHints } from "../work/work-query";
import type { Checkpoint } from "../work/work-record";
import { inBackground } from "./background";
import type { HookCall, HookProject } from "./hook-call";
import { RecordFile, type Timed } from "./record-file";
import { turnLogOf, wasChangedByCommand, type TurnRecord } from "./turn-log";

// An edit is checked before it happens, but a shell command can only be checked afterwards, and a person may be working
// in the same checkout. So a violation is the agent's if it is new since the turn began, and its file changed while one
// of the agent's commands ran.

interface CheckedCode extends HookProject {
  readonly code: Code;
  /** Names the project and the worktree, since an agent may enter another worktree during its turn. */
  readonly scope: string;
  readonly checkpoints: RecordFile<Checkpoint>;
}

/** File times tell whose a change is, so git needs no hints. */
const NO_HINTS: AuthorshipHints = {
  isWorktreeShared: false,
  ofFile: () => undefined,
  taskNamedIn: () => undefined,
  isRecordedByAnother: () => false,
};

/** A plan without `forbid` or `read_only` costs no call of git. */
function checkedCode({ session, projects }: HookCall): CheckedCode[] {
  return projects.flatMap((project) => {
    const code = checkedRulesOf(project.plan).some(hasFileChecks) && session.workspace?.codeOf(project.plan);
    if (!code) return [];
    const scope = digest(`${project.plan.project.id} ${code.root}`);
    return { ...project, code, scope, checkpoints: RecordFile.forCaller(session, `checkpoint-${scope}`) };
  });
}

async function takeCheckpoint(session: Session, { code, scope, checkpoints }: CheckedCode): Promise<void> {
  const checkpoint = await code.checkpoint();
  await checkpoints.erase();
  if (checkpoint) await checkpoints.append(checkpoint);
  await turnLogOf(session).append({ type: "checkpoint", scope });
}

export function beginTurn(call: HookCall): void {
  const { session } = call;
  inBackground(session, async () => {
    const checked = checkedCode(call);
    const records = checked.length > 0 ? await turnLogOf(session).read() : [];
    // A turn that was interrupted goes on: what its commands did is still to be checked.
    if (records.some(({ type }) => type === "command-start")) return;
    for (const each of checked) await takeCheckpoint(session, each);
  });
}

export async function beforeCommand(call: HookCall): Promise<void> {
  const { session, event } = call;
  const checked = checkedCode(call);
  if (checked.length === 0) return;
  const log = turnLogOf(session);
  if (!(await log.read()).some(({ type }) => type === "command-start")) await session.state.background;
  const scopes = (await log.read()).flatMap((record) => (record.type === "checkpoint" ? record.scope : []));
  for (const each of checked) if (!scopes.includes(each.scope)) await takeCheckpoint(session, each);
  await log.append({ type: "command-start", id: event.tool_use_id });
}

export async function afterCommand(call: HookCall): Promise<void> {
  const { session, event } = call;
  if (checkedCode(call).length === 0) return;
  const log = turnLogOf(session);
  await log.append({ type: "command-end", id: event.tool_use_id, durationMs: event.duration_ms });
  // A server checks now, so that a turn that broke nothing ends without waiting for git.
  const command = { brokeNothing: false };
  session.state.lastCommand = command;
  if (session.caller.process === undefined) return;
  inBackground(session, async () => {
    if (session.state.lastCommand === command)
      command.brokeNothing = (await violationsOfCommands(call, await log.read())).length === 0;
  });
}

/** Ends the turn, and returns the violations that its commands made and that are still there. */
export async function endTurn(call: HookCall): Promise<Violation[]> {
  const { session } = call;
  const log = turnLogOf(session);
  await session.state.background;
  const records = await log.read();
  const needsCheck = records.some(({ type }) => type === "command-end") && !session.state.lastCommand?.brokeNothing;
  session.state.lastCommand = undefined;
  try {
    return needsCheck ? await violationsOfCommands(call, records) : [];
  } finally {
    if (records.length > 0)
      for (const file of [log, ...checkedCode(call).map((each) => each.checkpoints)]) await file.erase();
  }
}

async function violationsOfCommands(call: HookCall, records: readonly Timed<TurnRecord>[]): Promise<Violation[]> {
  const found = checkedCode(call).map(async ({ plan, inHand, code, checkpoints }) => {
    const checkpoint = (await checkpoints.read()).at(-1);
    const query = { checkpoint, commits: [], edits: [], branches: [], isTakenOver: false, hints: NO_HINTS };
    const work = checkpoint && (await code.work({ ...query, firstCommit: checkpoint.commit }));
    const violations = work ? await findViolations(plan, work.changes, inHand) : [];
    return violations.filter(({ path }) => wasChangedByCommand(records, call.session.workspace!.file(path, code.root)));
  });
  return (await Promise.all(found)).flat();
}
