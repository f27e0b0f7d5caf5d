/**
 * Finds the violations that an agent's shell commands made during a turn. Edits are checked before they happen, but a
 * command can only be checked afterwards, and a person may be working in the same checkout. So a violation counts if
 * it wasn't there when the turn began, and its file changed while one of the agent's commands ran.
 */

import { checkedRulesOf, hasFileChecks } from "../../domain/checks/checked-rules";
import { digest } from "../../domain/ids";
import { groupBy } from "../../domain/multimap";
import { findViolations, type Violation } from "../checks/violations";
import type { Code, DiskFile, Session } from "../session";
import type { HookCall, HookProject } from "./hook-call";
import { RecordFile, type Timed } from "./record-file";

type TurnRecord =
  | { readonly type: "baseline"; readonly scope: string; readonly commit?: string; readonly keys: readonly string[] }
  | { readonly type: "command-start"; readonly id?: string }
  | { readonly type: "command-end"; readonly id?: string; readonly durationMs?: number }
  /** A command changed this file, which an edit has changed again since. */
  | { readonly type: "changed-by-command"; readonly path: string };

/** File times come from a clock that ticks only every few milliseconds. */
const CLOCK_TICK_MS = 5;
/** How long after a command's end its hook may come. */
const HOOK_DELAY_MS = 1_000;

const turnOf = (session: Session): RecordFile<TurnRecord> => RecordFile.forCaller(session, "turn");

export const violationKey = ({ rule, path, match }: Violation): string => digest(`${rule.id}\n${path}\n${match?.text}`);

interface CheckedCode extends HookProject {
  readonly code: Code;
  /** The project and the worktree, since an agent may enter another during its turn. */
  readonly scope: string;
}

/** A plan without `forbid` or `read_only` costs no call of git. */
function checkedCode({ session, projects }: HookCall): CheckedCode[] {
  return projects.flatMap((project) => {
    const code = checkedRulesOf(project.plan).some(hasFileChecks) && session.workspace?.codeOf(project.plan);
    return code ? { ...project, code, scope: digest(`${project.plan.project.id} ${code.root}`) } : [];
  });
}

async function violationsSince({ plan, inHand, code }: CheckedCode, commit?: string): Promise<Violation[]> {
  const changes = await code.changesIn(commit ? { kind: "base", ref: commit } : { kind: "uncommitted" });
  return changes ? findViolations(plan, changes, inHand) : [];
}

async function recordBaseline(session: Session, checked: CheckedCode): Promise<void> {
  const [head, violations] = await Promise.all([checked.code.head(), violationsSince(checked)]);
  const { scope } = checked;
  await turnOf(session).append({ type: "baseline", scope, commit: head?.commit, keys: violations.map(violationKey) });
}

/** Git is asked while the model thinks, so that the hook need not wait for it. */
export function beginTurn(call: HookCall): void {
  const { session } = call;
  const record = async (): Promise<void> => {
    const checked = checkedCode(call);
    const records = checked.length > 0 ? await turnOf(session).read() : [];
    // A turn that was interrupted goes on: what its commands did is still to be checked.
    if (records.some(({ type }) => type === "command-start")) return;
    for (const each of checked) await recordBaseline(session, each);
  };
  // If this fails, the first command tries again.
  session.state.baseline = record().catch(() => undefined);
}

export async function beforeCommand(call: HookCall): Promise<void> {
  const { session, event } = call;
  const checked = checkedCode(call);
  if (checked.length === 0) return;
  await session.state.baseline;
  const records = await turnOf(session).read();
  for (const each of checked) if (!baselineIn(records, each)) await recordBaseline(session, each);
  await turnOf(session).append({ type: "command-start", id: event.tool_use_id });
}

export async function afterCommand(call: HookCall): Promise<void> {
  const { tool_use_id: id, duration_ms: durationMs } = call.event;
  if (checkedCode(call).length > 0) await turnOf(call.session).append({ type: "command-end", id, durationMs });
}

/** An edit is about to replace the file's time, which is the only sign that a command changed it. */
export async function beforeEdit({ session }: HookCall, file: DiskFile): Promise<void> {
  if (wasChangedByCommand(await turnOf(session).read(), file))
    await turnOf(session).append({ type: "changed-by-command", path: file.path });
}

/** Ends the turn. */
export async function takeViolationsOfTurn(call: HookCall): Promise<Violation[]> {
  const { session } = call;
  await session.state.baseline;
  const records = await turnOf(session).read();
  if (records.length > 0) await turnOf(session).erase();
  if (!records.some(({ type }) => type === "command-end")) return [];
  const found = checkedCode(call).map(async (checked) => {
    const baseline = baselineIn(records, checked);
    const earlier = groupBy(baseline?.keys ?? [], (key) => key);
    return (baseline ? await violationsSince(checked, baseline.commit) : []).filter((violation) => {
      const file = session.workspace!.file(violation.path, checked.code.root);
      return earlier.get(violationKey(violation))?.pop() === undefined && wasChangedByCommand(records, file);
    });
  });
  return (await Promise.all(found)).flat();
}

function baselineIn(records: readonly TurnRecord[], { scope }: CheckedCode) {
  return records.filter((record) => record.type === "baseline").findLast((record) => record.scope === scope);
}

function wasChangedByCommand(records: readonly Timed<TurnRecord>[], file: DiskFile): boolean {
  const time = file.changeTime();
  const starts = new Map<string | undefined, number>();
  return records.some((record) => {
    if (record.type === "changed-by-command") return record.path === file.path;
    if (record.type === "command-start") starts.set(record.id, record.time);
    if (record.type !== "command-end" || !starts.has(record.id)) return false;
    // The duration leaves out the wait for a person's permission, during which that person may edit.
    const began = Math.max(starts.get(record.id)!, record.time - (record.durationMs ?? Infinity) - HOOK_DELAY_MS);
    return time >= began - CLOCK_TICK_MS && time <= record.time + 1;
  });
}
