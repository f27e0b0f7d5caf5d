import { phrase } from "../../domain/phrase";
import { Refusal } from "../../domain/refusal";
import type { Journal } from "../../store/journal";
import { type JournalEntry } from "../../store/journal-entry";
import type { PlanChange } from "../../store/plan-change";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { fetchFirst } from "../sharing/working-loop";
import { latestOwn, requireLatestHere } from "./own-changes";
import { findChange, unknownChangeRefusal } from "./recent-changes";
import { revertChange } from "./revert-change";

export const undoChange = defineOperation({
  name: "undo_change",
  destructive: true,
  description: "Take back a change, by default your latest.",
  input: () => ({
    change: field.line().optional(),
    agent: field.line().optional(),
    pid: field.pid(),
  }),
  async run(input, session) {
    await fetchFirst(session);
    return changePlan(session, input, async (change) => {
      const { store } = session;
      if (!input.change && !input.pid) await requireLatestHere(store, change);
      const entry = await (input.change
        ? findEntry(store.journal, change, input.change)
        : latestOwn(store, change, input.agent !== undefined));
      return revertChange(store, change, entry);
    });
  },
  reply: ({ id, summary }) => `Undid ${id}: ${summary}`,
});

async function findEntry(journal: Journal, change: PlanChange, id: string): Promise<JournalEntry> {
  const found = await findChange(journal, change.plan, id);
  if (!found) throw unknownChangeRefusal(id);
  const { entry, undone } = found;
  if (undone) throw new Refusal("wrong-status", phrase`${{ id, title: `"${entry.summary}"` }} is already undone.`);
  return entry;
}
