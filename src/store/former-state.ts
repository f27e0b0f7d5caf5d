import { claimRowsIn, type ClaimRow } from "./claims-file";
import { stageAndApply } from "./edit";
import type { Journal } from "./journal";
import type { JournalEntry } from "./journal-entry";
import type { Machine, Storage } from "./storage";

export async function hasState(storage: Storage, folder: string): Promise<boolean> {
  return (await filesIn(storage, `${folder}/journal`)).length + (await filesIn(storage, `${folder}/claims`)).length > 0;
}

async function filesIn(storage: Storage, folder: string): Promise<string[]> {
  return (await storage.list(folder)).filter((name) => /\.jsonl?$/.test(name));
}

/**
 * Moves the claims and the journal of a former state folder into the current one, unless a running bridge still uses
 * them. The caller holds the lock. It is safe to repeat after a crash.
 */
export async function mergeFormerState(
  storage: Storage,
  machine: Machine,
  journal: Journal,
  former: { folder: string; journal: Journal },
): Promise<void> {
  const entries: JournalEntry[] = [];
  for await (const entry of former.journal.entries()) entries.unshift(entry);
  const claims = new Map<string, ClaimRow[]>();
  for (const name of await filesIn(storage, `${former.folder}/claims`)) {
    claims.set(name, claimRowsIn((await storage.read(`${former.folder}/claims/${name}`))?.text));
  }
  const users = [...entries, ...[...claims.values()].flat().map(([, claim]) => claim)].map(({ process }) => process);
  if ([...new Set(users)].some((process) => process !== undefined && machine.isRunning(process))) return;

  for (const [name, rows] of claims) {
    const path = `${machine.folder}/claims/${name}`;
    const text = (await storage.read(path))?.text;
    const oldestFirst = [...rows, ...claimRowsIn(text)].sort(([, a], [, b]) => a.since.localeCompare(b.since));
    const to = { path, text: JSON.stringify([...new Map(oldestFirst)]) };
    if (await stageAndApply(storage, { from: text === undefined ? undefined : { path, text }, to }))
      await storage.erase(`${former.folder}/claims/${name}`);
  }
  await journal.merge(entries);
  for (const name of await filesIn(storage, `${former.folder}/journal`))
    await storage.erase(`${former.folder}/journal/${name}`);
}
