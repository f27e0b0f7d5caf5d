import { digest, randomText } from "../../domain/ids";
import type { Session } from "../session";
import { RecordFile, type Timed } from "./record-file";

// What an agent has been told in its current context, so that nothing is said twice.

type ContextRecord =
  /** `program` tells the plugin's hook from the one that `init` wrote. */
  | { readonly type: "start"; readonly id: string; readonly source: string; readonly program: string }
  | { readonly type: "said"; readonly id: string; readonly keys: readonly string[]; readonly isExclusive?: boolean }
  | { readonly type: "stop" };

/** Two hooks for one start run at the same time, and neither for longer than this. */
const SAME_START_MS = 15_000;
/** How far the time that a fork gives for its last response may be from the end of its parent's turn. */
const FORK_MATCH_MS = 4_000;

const keepsContext = (source: string): boolean => source === "resume" || source === "fork";

const logOf = (session: Session): RecordFile<ContextRecord> => RecordFile.forCaller(session, "context");

/** The keys said so far, and the ids of the records that counted: of two that race, the first in the file does. */
function replay(records: readonly Timed<ContextRecord>[]): { said: Set<string>; counted: Set<string> } {
  const [said, counted] = [new Set<string>(), new Set<string>()];
  let start: { source: string; time: number; programs: string[] } | undefined;
  for (const record of records) {
    if (record.type === "start") {
      const { source, time, program } = record;
      if (start?.source === source && time - start.time < SAME_START_MS && !start.programs.includes(program)) {
        start.programs.push(program);
        continue;
      }
      start = { source, time, programs: [program] };
      if (!keepsContext(source)) said.clear();
      counted.add(record.id);
    } else if (record.type === "said" && !(record.isExclusive && record.keys.some((key) => said.has(key)))) {
      for (const key of record.keys) said.add(key);
      counted.add(record.id);
    }
  }
  return { said, counted };
}

async function appendAndCheck(session: Session, record: ContextRecord & { id: string }): Promise<boolean> {
  const log = logOf(session);
  await log.append(record);
  return replay(await log.read()).counted.has(record.id);
}

export async function saidSoFar(session: Session): Promise<ReadonlySet<string>> {
  return replay(await logOf(session).read()).said;
}

/** Call before saying something. False if another hook has got there first with any of it. */
export function reserveToSay(session: Session, keys: readonly string[]): Promise<boolean> {
  return appendAndCheck(session, { type: "said", id: randomText(8), keys, isExclusive: true });
}

/** For what the agent has been told anyway. */
export async function markSaid(session: Session, keys: readonly string[]): Promise<void> {
  const said = keys.length > 0 ? await saidSoFar(session) : undefined;
  const added = keys.filter((key) => !said?.has(key));
  if (added.length > 0) await logOf(session).append({ type: "said", id: randomText(8), keys: added });
}

/** Begins a new context, unless the source keeps the old one. False if another hook is answering this same start. */
export function markStart(session: Session, source: string, program: string): Promise<boolean> {
  return appendAndCheck(session, { type: "start", id: randomText(8), source, program: digest(program) });
}

export function markStop(session: Session): Promise<void> {
  return logOf(session).append({ type: "stop" });
}

/**
 * A fork has its parent's context, but isn't told its parent's id: only when the last response came. If just one
 * conversation ended a turn then, that is the parent. Otherwise the fork is told everything again.
 */
export async function inheritFromParent(session: Session, lastResponseTime: number): Promise<void> {
  const logs = await Promise.all((await RecordFile.all<ContextRecord>(session, "context")).map((log) => log.read()));
  const [parent, other] = logs.filter((records) => {
    const last = records.at(-1);
    return last?.type === "stop" && Math.abs(last.time - lastResponseTime) < FORK_MATCH_MS;
  });
  if (parent && !other) await markSaid(session, [...replay(parent).said]);
}
