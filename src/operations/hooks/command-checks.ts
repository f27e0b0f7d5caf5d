import { checkedRulesOf, hasFileChecks } from "../../domain/checks/checked-rules";
import { digest } from "../../domain/ids";
import type { Violation } from "../checks/violations";
import type { Session } from "../session";
import { inBackground } from "./background";
import type { HookCall } from "./hook-call";
import { poll } from "./polling";
import { RecordFile } from "./record-file";
import { markSentBack } from "./sent-back";
import { turnLogOf } from "./turn-log";
import { newViolations, violationsOfCommands, type CheckedCode } from "./turn-violations";

const MAX_WATCHED_VIOLATIONS = 100;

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

/** A file's time tells only of its latest change. This notes when a violation appears, before another change hides it. */
export function watchForViolations(call: HookCall): void {
  const { session } = call;
  const log = turnLogOf(session);
  if (!call.projects.some(({ plan }) => checkedRulesOf(plan).some(hasFileChecks))) return;
  poll(session, async (signal) => {
    const found = await Promise.all(checkedCode(call).map((each) => newViolations(session, each)));
    const watched = found.flat().slice(0, MAX_WATCHED_VIOLATIONS);
    const records = watched.map(({ key, file }) => ({ type: "seen" as const, key, changeTime: file.changeTime() }));
    const known = new Set((await log.read()).map((record) => record.type === "seen" && record.key));
    for (const record of records) if (!known.has(record.key) && !signal.aborted) await log.append(record);
  });
}

export function beginTurn(call: HookCall): void {
  const { session } = call;
  watchForViolations(call);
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
    if (session.state.lastCommand !== command) return;
    const records = await log.read();
    const found = await Promise.all(checkedCode(call).map((each) => violationsOfCommands(session, each, records)));
    command.brokeNothing = found.flat().length === 0;
  });
}

/** Ends the turn, and returns the violations that its commands made and that are still there. */
export async function endTurn(call: HookCall): Promise<{ turnKey: string; violations: Violation[] }> {
  const { session } = call;
  const log = turnLogOf(session);
  session.state.stopPolling?.();
  await session.state.background;
  const records = await log.read();
  const needsCheck = records.some(({ type }) => type === "command-end") && !session.state.lastCommand?.brokeNothing;
  session.state.lastCommand = undefined;
  const check = async (checked: CheckedCode): Promise<Violation[]> => {
    const violations = await violationsOfCommands(session, checked, records);
    const paths = [...new Set(violations.map(({ path }) => path))];
    if (paths.length > 0)
      await markSentBack(session, checked.code, paths, (await checked.checkpoints.read()).at(-1)?.commit);
    return violations;
  };
  try {
    const violations = needsCheck ? (await Promise.all(checkedCode(call).map(check))).flat() : [];
    return { turnKey: `turn ${records[0]?.time}`, violations };
  } finally {
    if (records.length > 0)
      for (const file of [log, ...checkedCode(call).map((each) => each.checkpoints)]) await file.erase();
  }
}
