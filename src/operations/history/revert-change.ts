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
import { reportFlagChanges } from "../requirements/rule-effects";
import { isOwn } from "./own-changes";
import { changesOf } from "./recent-changes";

/** Puts a change's notes and claims back as they were. Reverting an undo is a redo. */
export async function revertChange(
  store: Store,
  change: PlanChange,
  entry: JournalEntry,
): Promise<{ id: string; summary: string; reverted: "change" | "undo" }> {
  const isRedo = entry.undoes !== undefined && !entry.isRedo;
  const { summary } = await originalOf(store.journal, change.plan, entry);
  const refuse = (reason: string): Refusal =>
    new Refusal(
      "stale",
      phrase`${{ id: entry.id, title: `"${summary}"` }} can't be ${isRedo ? "redone" : "undone"}: ${reason}.`,
    );
  if (change.caller.isUnattended && !isOwn(entry, change.caller))
    throw unattendedRefusal("Undoing somebody else's change");
  if (entry.role === "sync")
    throw refuse("it is the work of other machines, and would be removed for everyone. Change the notes instead");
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
  change.isRedo = isRedo || undefined;
  change.summary = `${isRedo ? "redid" : "undid"}: ${summary}`;
  return { id: entry.id, summary: entry.summary, reverted: isRedo ? "undo" : "change" };
}

/** The change that a row of undos and redos began with. */
async function originalOf(journal: Journal, plan: Plan, entry: JournalEntry): Promise<JournalEntry> {
  let original = entry;
  for await (const { entry: older } of changesOf(journal, plan)) {
    if (older.id === original.undoes) original = older;
    if (!original.undoes) break;
  }
  return original;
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
