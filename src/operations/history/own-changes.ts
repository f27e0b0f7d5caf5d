import type { Caller } from "../../domain/claims";
import { phrase } from "../../domain/phrase";
import { Refusal } from "../../domain/refusal";
import type { JournalEntry } from "../../store/journal-entry";
import type { PlanChange } from "../../store/plan-change";
import type { Store } from "../../store/store";
import { changesOf, NAME_A_CHANGE } from "./recent-changes";

/** A person's commands and views count apart, so that Ctrl+Z never takes back what a script did under their name. */
export function isOwn({ process, who, role }: JournalEntry, caller: Caller): boolean {
  if (role !== undefined && role !== caller.role) return false;
  return process === caller.process && (process !== undefined || who === caller.name);
}

/** Refuses if the caller's latest change was in another project, rather than undoing an older change in this one. */
export async function requireLatestHere({ journal, index }: Store, { plan, caller }: PlanChange): Promise<void> {
  const undone = new Set<string | undefined>();
  for await (const entry of index.plans.length > 1 ? journal.entries() : []) {
    if (!undone.has(entry.id)) undone.add(entry.undoes);
    if (entry.undoes || undone.has(entry.id) || !isOwn(entry, caller)) continue;
    const other = index.plans.find((each) => each !== plan && each.project.id === entry.project)?.project;
    if (!other) return;
    const cause = phrase`Your latest change, "${entry.summary}", was in the project ${other}, not in ${plan.project}.`;
    throw new Refusal("ambiguous", cause, { fix: "Pass the one that you mean as pid." });
  }
}

/**
 * This process's latest change, or with `byName` that of one of its subagents. If there is none, that of an earlier run
 * under the same name.
 */
export async function latestOwn(
  { journal, machine }: Store,
  { plan, caller }: PlanChange,
  byName: boolean,
): Promise<JournalEntry> {
  let earlier: JournalEntry | undefined;
  for await (const { entry, undone } of changesOf(journal, plan)) {
    if (undone || entry.undoes || (byName && entry.who !== caller.name)) continue;
    if (isOwn(entry, caller)) return entry;
    const isNamesake = entry.who === caller.name && (entry.role ?? caller.role) === caller.role;
    if (!earlier && isNamesake && !(entry.process && machine.isRunning(entry.process))) earlier = entry;
  }
  if (earlier) return earlier;
  throw new Refusal("not-found", "No change of yours is recorded.", { fix: NAME_A_CHANGE });
}

/** The caller's latest undo that still stands, unless they have made a new change since. */
export async function latestOwnUndo({ journal }: Store, { plan, caller }: PlanChange): Promise<JournalEntry> {
  for await (const { entry, undone } of changesOf(journal, plan)) {
    if (!isOwn(entry, caller)) continue;
    if (!entry.undoes) break;
    if (!undone && !entry.isRedo) return entry;
  }
  throw new Refusal("not-found", "There is nothing to redo.");
}
