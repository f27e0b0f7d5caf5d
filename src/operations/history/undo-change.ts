import type { Caller } from "../../domain/claims";
import { unattendedRefusal } from "../../domain/life-cycle/refusals";
import { phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { problemsOf } from "../../domain/problems";
import { flaggedWork } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import type { Status } from "../../domain/vocabulary";
import { checkClaims } from "../../store/claims-file";
import { pathsOf } from "../../store/edit";
import type { Journal } from "../../store/journal";
import { editFrom, reversed, type JournalEntry, type Splice } from "../../store/journal-entry";
import type { PlanChange } from "../../store/plan-change";
import { STATE_FOLDER } from "../../store/storage";
import type { Store } from "../../store/store";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { reportFlagChanges } from "../requirements/rule-effects";
import { changesOf } from "./recent-changes";

const NAME_A_CHANGE = "Pass an id from get_changes as change.";

export const undoChange = defineOperation({
  name: "undo_change",
  destructive: true,
  description: "Take back a change, by default your latest.",
  input: () => ({
    change: field.line().optional(),
    agent: field.line().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, async (change) => {
      const { store } = session;
      if (!input.change && !input.pid) await requireLatestHere(store, change);
      const entry = await (input.change
        ? findEntry(store.journal, change, input.change)
        : latestOwn(store, change, input.agent !== undefined));
      const refuse = (reason: string): Refusal =>
        new Refusal("stale", phrase`${{ id: entry.id, title: `"${entry.summary}"` }} can't be undone: ${reason}.`);
      if (change.caller.isUnattended && !isOwn(entry, change.caller))
        throw unattendedRefusal("Undoing somebody else's change");
      if (!entry.edits) throw refuse("it was too large to keep");
      const splices = entry.edits
        .filter((edit) => !pathsOf([edit])[0]?.startsWith(STATE_FOLDER))
        .map(reversed)
        .reverse();
      if (splices.some(({ from, to }) => !to && from?.path === change.plan.project.path))
        throw refuse("it made the project");

      const known = new Set(problemsOf(change.plan).map(({ path }) => path));
      const paths = new Set(pathsOf(splices));
      await change.transaction.load([...paths]);
      const before = nodeStatesAt(change.plan, paths);
      const flagged = flaggedWork(change.plan);
      change.observeChecks();
      for (const node of before.keys()) change.tracker.observe(node);
      for (const splice of splices) {
        if (!revertSplice(change, splice))
          throw refuse(
            `${change.displayPath((splice.from ?? splice.to)?.path ?? "")} has changed since. Undo later changes first, or make the change by hand`,
          );
      }
      const broken = problemsOf(change.plan).find(({ path }) => !known.has(path) && !paths.has(path));
      if (broken) throw refuse(`${change.displayPath(broken.path)} has come to rely on it`);

      for (const { id } of entry.notes) for (const item of change.plan.names.withId(id)) change.touch(item);
      const after = nodeStatesAt(change.plan, paths);
      // The notes that are put back say what their own statuses are.
      for (const node of after.keys()) change.tracker.observe(node).own = node.rollUp.own;
      rollUpOnlyWhatMoved(change, before, after);
      for (const [id, claim] of entry.claims ?? []) {
        change.setClaim(id, claim ? checkClaims([[id, claim]], store.machine).get(id) : undefined);
      }
      reportFlagChanges(change, flagged);
      change.undoes = entry.id;
      change.summary = `undid: ${entry.summary}`;
      return { id: entry.id, summary: entry.summary };
    }),
  reply: ({ id, summary }) => `Undid ${id}: ${summary}`,
});

async function findEntry(journal: Journal, change: PlanChange, id: string): Promise<JournalEntry> {
  for await (const { entry, undone } of changesOf(journal, change.plan)) {
    if (entry.id !== id) continue;
    if (undone) throw new Refusal("wrong-status", phrase`${{ id, title: `"${entry.summary}"` }} is already undone.`);
    return entry;
  }
  throw new Refusal("not-found", `No change ${id} is recorded.`, { fix: NAME_A_CHANGE });
}

function isOwn({ process, who }: JournalEntry, caller: Caller): boolean {
  return process === caller.process && (process !== undefined || who === caller.name);
}

/** Refuses if the caller's latest change was in another project, rather than undoing an older change in this one. */
async function requireLatestHere({ journal, index }: Store, { plan, caller }: PlanChange): Promise<void> {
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
async function latestOwn(
  { journal, machine }: Store,
  { plan, caller }: PlanChange,
  byName: boolean,
): Promise<JournalEntry> {
  let earlier: JournalEntry | undefined;
  for await (const { entry, undone } of changesOf(journal, plan)) {
    if (undone || entry.undoes || (byName && entry.who !== caller.name)) continue;
    if (isOwn(entry, caller)) return entry;
    if (!earlier && entry.who === caller.name && !(entry.process && machine.isRunning(entry.process))) earlier = entry;
  }
  if (earlier) return earlier;
  throw new Refusal("not-found", "No change of yours is recorded.", { fix: NAME_A_CHANGE });
}

function revertSplice(change: PlanChange, splice: Splice): boolean {
  const { transaction } = change;
  const path = (splice.from ?? splice.to)?.path ?? "";
  const text = transaction.textOf(path);
  const edit = editFrom(splice, text === undefined ? undefined : { path, text });
  if (!edit) return false;
  const item = change.plan.at(path);
  if (item) change.touch(item);
  const { to } = edit;
  if (to && to.path !== path) {
    if (transaction.index.has(to.path)) return false;
    transaction.move(path, to.path);
  }
  if (to) transaction.write(to.path, to.text);
  else transaction.remove(path);
  return true;
}

type NodeStates = ReadonlyMap<PlanNode, { status: Status; parent: PlanNode | undefined }>;

function nodeStatesAt(plan: Plan, paths: Iterable<string>): NodeStates {
  const nodes = [...paths].flatMap((path) => plan.at(path) ?? []).filter(NODE.has);
  return new Map(nodes.map((node) => [node, { status: node.status, parent: node.parent }]));
}

/**
 * Rolls up only nodes whose status or parent the undo changed. Others keep their restored text, even a stale status.
 */
function rollUpOnlyWhatMoved({ touched }: PlanChange, before: NodeStates, after: NodeStates): void {
  touched.clear();
  for (const [node, { parent }] of [...before, ...after]) {
    const [was, is] = [before.get(node), after.get(node)];
    if (was?.status === is?.status && was?.parent === is?.parent) continue;
    touched.add(node);
    if (parent) touched.add(parent);
  }
}
