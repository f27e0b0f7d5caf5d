import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { subtrees } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { isInRunBranch } from "../../domain/run/branches";
import type { WithSideEffects } from "../../domain/side-effects";
import type { Brief } from "../brief/brief";
import { readPlan, type ProjectSelector } from "../plans";
import { mergeStateFinder } from "../reconcile/merge-state";
import { readableCodeOf, type Session } from "../session";
import { loggedWork } from "../work/logged-work";

// The notes learn that the person has merged the run's branch only at the next run. Until then, git is asked.

/** Where a run's work is, seen from the caller's checkout. */
export type RunWorkPlace = "here" | "trunk" | "branch" | "unknown";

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
    if (places.includes("branch")) return "branch";
    return places.includes("unknown") || places.includes("dropped")
      ? "unknown"
      : places.includes("trunk")
        ? "trunk"
        : "here";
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

/** Drops the reminder to merge the run's branch from an acceptance, if the work has been merged. */
export async function withoutNeedlessReminder<T extends WithSideEffects>(
  session: Session,
  target: ProjectSelector,
  result: T,
): Promise<T> {
  const reminder = result.sideEffects.find(({ kind }) => kind === "unmerged");
  if (!reminder) return result;
  const refs = reminder.notes.map(({ id }) => id);
  const plan = await readPlan(session, { ...target, node: refs[0] }, (found) => found);
  const places = [...(await placesOf(session, plan, refs)).values()];
  const isMerged = places.every((place) => place === "here" || place === "trunk");
  return isMerged ? { ...result, sideEffects: result.sideEffects.filter((each) => each !== reminder) } : result;
}
