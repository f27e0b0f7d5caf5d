import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf } from "../../domain/problems";
import { Refusal } from "../../domain/refusal";
import type { Status } from "../../domain/vocabulary";
import { pathsOf } from "../../store/edit";
import type { Journal } from "../../store/journal";
import { editFrom, reversed, type JournalEntry, type Splice } from "../../store/journal-entry";
import type { PlanChange } from "../../store/plan-change";
import { STATE_FOLDER } from "../../store/storage";
import type { Store } from "../../store/store";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { changesOf } from "./recent-changes";

export const undoChange = defineOperation({
  name: "undo_change",
  description: "Take back a change, by default your latest. Refused if its notes have changed since.",
  input: () => ({ change: field.line("An id from get_changes").optional(), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, input, async (change) => {
      const { store } = session;
      const entry = await (input.change ? findEntry(store.journal, change, input.change) : latestOwn(store, change));
      const refuse = (reason: string): Refusal =>
        new Refusal("bad-input", `"${entry.summary}" (${entry.id}) can't be undone: ${reason}.`);
      if (!entry.edits) throw refuse("it was too large to keep");
      const splices = entry.edits
        .filter((edit) => !pathsOf([edit])[0]?.startsWith(STATE_FOLDER))
        .map(reversed)
        .reverse();
      if (splices.some(({ from, to }) => !to && from?.path === change.plan.project.path))
        throw refuse("it made the project");

      const known = new Set(problemsOf(change.plan).map(({ path }) => path));
      const paths = new Set(pathsOf(splices));
      await change.draft.load([...paths]);
      const before = placesAt(change.plan, paths);
      for (const splice of splices) {
        if (!takeBack(change, splice))
          throw refuse(
            `${change.shown((splice.from ?? splice.to)?.path ?? "")} has changed since. Undo later changes first, or make the change by hand`,
          );
      }
      const broken = problemsOf(change.plan).find(({ path }) => !known.has(path) && !paths.has(path));
      if (broken) throw refuse(`${change.shown(broken.path)} has come to rely on it`);

      for (const { id } of entry.notes) for (const item of change.plan.names.withId(id)) change.touch(item);
      rollUpOnlyWhatMoved(change, before, placesAt(change.plan, paths));
      change.undoes = entry.id;
      change.summary = `undid: ${entry.summary}`;
      return { id: entry.id, summary: entry.summary };
    }),
  reply: ({ id, summary }) => `Undid ${id}: ${summary}`,
});

async function findEntry(journal: Journal, change: PlanChange, id: string): Promise<JournalEntry> {
  for await (const { entry, undone } of changesOf(journal, change.plan)) {
    if (entry.id !== id) continue;
    if (undone) throw new Refusal("wrong-status", `${id} is already undone.`);
    return entry;
  }
  throw new Refusal("not-found", `No change ${id} is recorded. Pass an id from get_changes as change.`);
}

/** This process's latest change; with none left, that of an earlier run under the same name. */
async function latestOwn({ journal, machine }: Store, { plan, caller }: PlanChange): Promise<JournalEntry> {
  let earlier: JournalEntry | undefined;
  for await (const { entry, undone } of changesOf(journal, plan)) {
    const isOwn = entry.process === caller.process && (caller.process !== undefined || entry.who === caller.name);
    if (undone || entry.undoes) continue;
    if (isOwn) return entry;
    if (!earlier && entry.who === caller.name && !(entry.process && machine.isRunning(entry.process))) earlier = entry;
  }
  if (earlier) return earlier;
  throw new Refusal("not-found", "No change of yours is recorded. Pass an id from get_changes as change.");
}

function takeBack(change: PlanChange, splice: Splice): boolean {
  const { draft } = change;
  const path = (splice.from ?? splice.to)?.path ?? "";
  const text = draft.textOf(path);
  const edit = editFrom(splice, text === undefined ? undefined : { path, text });
  if (!edit) return false;
  const item = change.plan.at(path);
  if (item) change.touch(item);
  const { to } = edit;
  if (to && to.path !== path) {
    if (draft.index.has(to.path)) return false;
    draft.move(path, to.path);
  }
  if (to) draft.write(to.path, to.text);
  else draft.remove(path);
  return true;
}

type Places = ReadonlyMap<PlanNode, { status: Status; parent: PlanNode | undefined }>;

function placesAt(plan: Plan, paths: Iterable<string>): Places {
  const nodes = [...paths].flatMap((path) => plan.at(path) ?? []).filter(NODE.has);
  return new Map(nodes.map((node) => [node, { status: node.status, parent: node.parent }]));
}

/** Other notes stay exactly as they were put back, even with a stored status that was behind their children's. */
function rollUpOnlyWhatMoved({ touched }: PlanChange, before: Places, after: Places): void {
  touched.clear();
  for (const [node, { parent }] of [...before, ...after]) {
    const [was, is] = [before.get(node), after.get(node)];
    if (was?.status === is?.status && was?.parent === is?.parent) continue;
    touched.add(node);
    if (parent) touched.add(parent);
  }
}
