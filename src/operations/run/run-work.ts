import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { subtrees } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { isInRunBranch } from "../../domain/run/branches";
import type { SideEffect, WithSideEffects } from "../../domain/side-effects";
import type { Brief } from "../brief/brief";
import { loadPlan, readPlan, type ProjectSelector } from "../plans";
import { mergeStateFinder, type MergeState } from "../reconcile/merge-state";
import { readableCodeOf, type Session } from "../session";
import { loggedWork } from "../work/logged-work";

// The notes learn that the person has merged the run's branch only at the next run. Until then, git is asked.

/** Where a run's work is, seen from the caller's checkout. */
export type RunWorkPlace = MergeState["place"];

const FURTHEST_FIRST: readonly RunWorkPlace[] = ["branch", "dropped", "unknown", "trunk"];

/** The tasks at or below a node whose code went into the run's branch. */
export function runWorkBelow(node: PlanNode): PlanNode[] {
  return subtrees([node]).filter((each) => isInRunBranch(each) && loggedWork(each).latestWork !== undefined);
}

/** For each ref, the place of that part of its work which is furthest away. */
async function placesOf(session: Session, plan: Plan, refs: readonly string[]): Promise<Map<string, RunWorkPlace>> {
  const nodes = refs.flatMap((ref) => plan.byRef(ref) ?? []).filter(NODE.has);
  const parts = new Map(nodes.map((node) => [node.ref, runWorkBelow(node)]));
  const logged = new Map([...parts.values()].flat().map((task) => [task, loggedWork(task)]));
  const snapshot = await (await readableCodeOf(session, plan))?.snapshot().catch(() => undefined);
  const stateOf = snapshot && (await mergeStateFinder(snapshot, logged));
  const placeOf = (tasks: readonly PlanNode[]): RunWorkPlace => {
    const places = tasks.map((task) => stateOf?.(task).place ?? "unknown");
    return FURTHEST_FIRST.find((place) => places.includes(place)) ?? "here";
  };
  return new Map([...parts].map(([ref, tasks]) => [ref, placeOf(tasks)]));
}

/** Says where the work of a brief's dependencies is, if a run did it. Call it outside the lock. */
export async function withRunWorkPlaces(session: Session, target: ProjectSelector, brief: Brief): Promise<Brief> {
  const { dependencies } = brief;
  const refs = dependencies.first.filter(({ runWork }) => runWork === "unknown").map(({ id }) => id);
  if (refs.length === 0) return brief;
  const places = await placesOf(session, await readPlan(session, target, (plan) => plan), refs);
  const first = dependencies.first.map((each) => ({ ...each, runWork: places.get(each.id) ?? each.runWork }));
  return { ...brief, dependencies: { ...dependencies, first } };
}

/** The reminders that work is in the run's branch hold only until that branch is merged or deleted. */
export async function withCheckedReminder<T extends WithSideEffects>(
  session: Session,
  target: ProjectSelector,
  result: T,
): Promise<T> {
  const reminder = result.sideEffects.find(({ kind }) => kind === "unmerged" || kind === "unreverted");
  if (!reminder) return result;
  const refs = reminder.notes.map(({ id }) => id);
  const plan = await loadPlan(session, { ...target, node: refs[0] });
  const places = await placesOf(session, plan, refs);
  const unlisted = reminder.total - reminder.notes.length;
  const part = (kind: SideEffect["kind"], wanted: readonly RunWorkPlace[], more = 0): SideEffect[] => {
    const notes = reminder.notes.filter(({ id }) => wanted.includes(places.get(id) ?? "unknown"));
    return notes.length > 0 ? [{ ...reminder, kind, notes, total: notes.length + more }] : [];
  };
  const checked = [
    ...part(reminder.kind, ["branch", "unknown"], unlisted),
    ...(reminder.kind === "unmerged" ? part("work-lost", ["dropped"]) : []),
  ];
  return { ...result, sideEffects: result.sideEffects.flatMap((each) => (each === reminder ? checked : each)) };
}
