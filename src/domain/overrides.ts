import { listIncludes, listsMayOverlap } from "./globs";
import { groupBy, Multimap } from "./multimap";
import type { Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";

/** Which requirements replace which at one node. An override is an active requirement that supersedes another. */
export interface Overrides {
  readonly replacedBy: ReadonlyMap<Requirement, Requirement>;
  /** Overrides that replace it only for their own `files`. */
  readonly exceptions: Multimap<Requirement, Requirement>;
  /** Pairs that override one rule on one scope, so that neither wins. */
  readonly conflicts: readonly (readonly [Requirement, Requirement])[];
}

/** What the requirements supersede, and what those superseded in turn. */
export function supersededChain(...requirements: Requirement[]): Set<Requirement> {
  const chain = new Set(requirements.flatMap(({ supersedes }) => supersedes));
  for (const older of chain) for (const oldest of older.supersedes) chain.add(oldest);
  return chain;
}

/** How many requirements name each one in their `supersedes`. */
const countSuperseders = memoizeByVersion((plan): ReadonlyMap<Requirement, number> => {
  const counts = new Map<Requirement, number>();
  for (const { supersedes } of plan.requirements) {
    for (const older of supersedes) counts.set(older, (counts.get(older) ?? 0) + 1);
  }
  return counts;
});

/** The requirements that end up superseding themselves. */
export const supersedingLoops = memoizeByVersion((plan): ReadonlySet<Requirement> => {
  // A topological sort. What it can't reach is in a loop, or is superseded from one.
  const remaining = new Map(countSuperseders(plan));
  const sorted = plan.requirements.filter((each) => !remaining.has(each));
  for (const { supersedes } of sorted) {
    for (const older of supersedes) {
      remaining.set(older, remaining.get(older)! - 1);
      if (remaining.get(older) === 0) sorted.push(older);
    }
  }
  return new Set(
    [...remaining].flatMap(([each, count]) => (count > 0 && supersededChain(each).has(each) ? [each] : [])),
  );
});

/** `sources` are the requirements that a node inherits, nearest first, each with the node that it is attached to. */
export function overridesAmong(plan: Plan, sources: ReadonlyMap<Requirement, PlanNode | undefined>): Overrides {
  const replacedBy = new Map<Requirement, Requirement>();
  const partly = new Map<Requirement, Set<Requirement>>();
  const conflicts: [Requirement, Requirement][] = [];
  const replace = (older: Requirement, newer: Requirement): void => {
    if (!listIncludes(newer.note.files, older.note.files)) {
      if (listsMayOverlap(newer.note.files, older.note.files))
        partly.set(older, (partly.get(older) ?? new Set()).add(newer));
    } else if (!replacedBy.has(older)) replacedBy.set(older, newer);
  };

  const chains = new Map(newestOverrides(plan, [...sources.keys()]).map((each) => [each, supersededChain(each)]));
  for (const [newer, chain] of chains) for (const older of chain) replace(older, newer);

  // Two overrides compete if they replace the same requirement and neither supersedes the other. Their chains then
  // meet at a requirement that is superseded twice, so a chain without forks needs no comparing.
  const supersederCounts = countSuperseders(plan);
  const overriders = new Multimap<Requirement, Requirement>();
  for (const [farther, chain] of chains) {
    if (replacedBy.has(farther)) continue;
    const forks = [...chain].filter((older) => supersederCounts.get(older)! > 1);
    for (const nearer of new Set(forks.flatMap((older) => overriders.get(older)))) {
      if (chain.has(nearer) || chains.get(nearer)!.has(farther)) continue;
      if (sources.get(nearer) !== sources.get(farther)) replace(farther, nearer);
      else if (listsMayOverlap(nearer.note.files, farther.note.files)) conflicts.push([nearer, farther]);
    }
    for (const older of forks) overriders.add(older, farther);
  }

  const exceptions = new Multimap<Requirement, Requirement>();
  for (const [older, newer] of partly) for (const each of newer) if (!replacedBy.has(each)) exceptions.add(older, each);
  return { replacedBy, exceptions, conflicts };
}

/** The overrides that no newer one with the same `files` replaces. Skipping the others keeps a long chain linear. */
function newestOverrides(plan: Plan, requirements: readonly Requirement[]): Requirement[] {
  // In a loop none is the newer one, so all of them go on binding.
  const overrides = requirements.filter(
    (each) => each.supersedes.length > 0 && each.note.status === "active" && !supersedingLoops(plan).has(each),
  );
  const groupsByFiles = [...groupBy(overrides, ({ note }) => note.files.join("\n")).values()];
  const replaced = new Set(
    groupsByFiles.flatMap((group) => {
      const superseded = supersededChain(...group);
      return group.filter((each) => superseded.has(each));
    }),
  );
  return overrides.filter((each) => !replaced.has(each));
}
