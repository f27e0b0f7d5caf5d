import { backlogWhere } from "../backlog";
import { doubtfulOutcomeOf } from "../checks/doubtful-outcome";
import { claimOn, ownershipOf, type Caller, type Claims } from "../claims";
import { blockingAncestor } from "../dependencies";
import { globsOf, listsMayOverlap } from "../globs";
import { LIMITS } from "../limits";
import { hasBlockingProblem } from "../open-work";
import type { PlanNode } from "../plan/node";
import type { Plan } from "../plan/plan";
import { isInScope, type Scope } from "../scope";
import { awaitsMerge, hasTaskBranch, type RunBranches } from "./branches";
import { usableWork } from "./usable-work";

/** All that decides what a run may do next. */
export interface RunSituation {
  readonly plan: Plan;
  readonly claims: Claims;
  readonly scope: Scope;
  readonly branches: RunBranches;
  /** The ids of finished tasks whose code a new task would not have. */
  readonly missingWork: ReadonlySet<string>;
  /** The ids of tasks whose commits this repository has never seen, as when another computer's run made them. */
  readonly workElsewhere: ReadonlySet<string>;
  /** The name under which its agents work. */
  readonly agent: string;
}

/** The tasks that a run could start now, in order. Work that a run has begun comes first. */
export function readyInRun(situation: RunSituation, assumed?: ReadonlySet<PlanNode>): PlanNode[] {
  const { plan, claims, scope, branches, missingWork, workElsewhere, agent } = situation;
  const caller: Caller = { role: "agent", name: agent };
  const { ready, underWay } = backlogWhere(plan, usableWork(branches, missingWork, assumed), chainLengths());
  const interrupted = underWay.filter(
    (node) =>
      claimOn(node, claims)?.task !== undefined &&
      node.rollUp.isTask &&
      !blockingAncestor(node) &&
      !hasBlockingProblem(node),
  );
  // An agent would build it again from nothing, so that has to be asked for by the task's name.
  const isLeftAlone = (node: PlanNode): boolean => workElsewhere.has(node.id) && !scope.includes(node);
  const free = ready.filter((node) => ownershipOf(node, claims, caller) === "free" && !isLeftAlone(node));
  return [...new Set([...interrupted, ...free.filter((node) => hasTaskBranch(node, branches)), ...free])].filter(
    (node) => isInScope(node, scope) && !assumed?.has(node),
  );
}

export function tasksToMerge({ plan, scope, branches, workElsewhere }: RunSituation): PlanNode[] {
  return plan.nodes.filter(
    (node) => awaitsMerge(node, branches) && isInScope(node, scope) && !workElsewhere.has(node.id),
  );
}

/** The first `most` of `ready` whose files overlap neither each other's nor those of a `busy` task. */
export function withoutOverlaps(ready: readonly PlanNode[], busy: readonly PlanNode[], most = Infinity): PlanNode[] {
  const chosen: PlanNode[] = [];
  const taken = busy.map(globsOf).filter((files) => files.length > 0);
  for (const node of ready) {
    if (chosen.length >= most) break;
    const files = globsOf(node);
    // A task that names no files could touch any, but keeping it apart would leave nothing to run side by side.
    if (files.length > 0 && taken.some((other) => listsMayOverlap(files, other))) continue;
    if (files.length > 0) taken.push(files);
    chosen.push(node);
  }
  return chosen;
}

/** What a run would do if all went well: each wave can start once those before it are finished. */
export function wavesOf(situation: RunSituation, maxTasks: number): PlanNode[][] {
  const waves: PlanNode[][] = [];
  const finished = new Set(tasksToMerge(situation).filter((node) => !doubtfulOutcomeOf(node)));
  for (let left = maxTasks; left > 0;) {
    const wave = withoutOverlaps(readyInRun(situation, finished), [], left);
    if (wave.length === 0) break;
    waves.push(wave);
    left -= wave.length;
    for (const node of wave) finished.add(node);
  }
  return waves;
}

/** How many steps wait on a node, one after another. Starting the longest chain first keeps all agents busy. */
function chainLengths(): (node: PlanNode) => number {
  const known = new Map<PlanNode, number>();
  const lengthOf = (node: PlanNode, room: number = LIMITS.depth): number => {
    if (room === 0) return 0;
    if (!known.has(node)) {
      known.set(node, 0);
      const lengths = [...node.dependants].map((dependant) => lengthOf(dependant, room - 1) + 1);
      known.set(node, Math.max(node.parent ? lengthOf(node.parent, room) : 0, ...lengths));
    }
    return known.get(node)!;
  };
  return lengthOf;
}
