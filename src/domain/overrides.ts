import { listIncludes, listsMayOverlap } from "./globs";
import { groupBy, Multimap } from "./multimap";
import type { Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";

/** What the overrides at one place in the tree do to the requirements that reach it. */
export interface Overrides {
  readonly replacedBy: ReadonlyMap<Requirement, Requirement>;
  /** Overrides that replace it only for their own `files`. */
  readonly exceptions: Multimap<Requirement, Requirement>;
  /** Pairs that override one rule on one scope, so that neither wins. */
  readonly rivals: readonly (readonly [Requirement, Requirement])[];
}

/** What the requirements supersede, and what those superseded in turn. */
export function chainBehind(...requirements: Requirement[]): Set<Requirement> {
  const chain = new Set(requirements.flatMap(({ supersedes }) => supersedes));
  for (const older of chain) for (const oldest of older.supersedes) chain.add(oldest);
  return chain;
}

/** The requirements that end up superseding themselves. */
export const supersedingLoops = memoizeByVersion((plan): ReadonlySet<Requirement> => {
  // Taking away those that nothing supersedes, again and again, leaves only loops and what lies behind them.
  const namers = new Map<Requirement, number>();
  for (const { supersedes } of plan.requirements) {
    for (const older of supersedes) namers.set(older, (namers.get(older) ?? 0) + 1);
  }
  const newest = plan.requirements.filter((each) => !namers.has(each));
  for (const { supersedes } of newest) {
    for (const older of supersedes) {
      namers.set(older, namers.get(older)! - 1);
      if (namers.get(older) === 0) newest.push(older);
    }
  }
  return new Set([...namers].flatMap(([each, left]) => (left > 0 && chainBehind(each).has(each) ? [each] : [])));
});

/** `sources` are the requirements that reach a place, nearest first, each with the node that it hangs on. */
export function overridesAmong(plan: Plan, sources: ReadonlyMap<Requirement, PlanNode | undefined>): Overrides {
  const replacedBy = new Map<Requirement, Requirement>();
  const partly = new Map<Requirement, Set<Requirement>>();
  const rivals: [Requirement, Requirement][] = [];
  const replace = (older: Requirement, newer: Requirement): void => {
    if (!listIncludes(newer.note.files, older.note.files)) {
      if (listsMayOverlap(newer.note.files, older.note.files))
        partly.set(older, (partly.get(older) ?? new Set()).add(newer));
    } else if (!replacedBy.has(older)) replacedBy.set(older, newer);
  };

  const chains = new Map(newestOverrides(plan, [...sources.keys()]).map((each) => [each, chainBehind(each)]));
  for (const [newer, chain] of chains) for (const older of chain) replace(older, newer);

  const overriders = new Multimap<Requirement, Requirement>();
  for (const [farther, chain] of chains) {
    if (replacedBy.has(farther)) continue;
    for (const nearer of new Set([...chain].flatMap((older) => overriders.get(older)))) {
      if (chain.has(nearer) || chains.get(nearer)!.has(farther)) continue;
      if (sources.get(nearer) !== sources.get(farther)) replace(farther, nearer);
      else if (listsMayOverlap(nearer.note.files, farther.note.files)) rivals.push([nearer, farther]);
    }
    for (const older of chain) overriders.add(older, farther);
  }

  const exceptions = new Multimap<Requirement, Requirement>();
  for (const [older, newer] of partly) for (const each of newer) if (!replacedBy.has(each)) exceptions.add(older, each);
  return { replacedBy, exceptions, rivals };
}

/** Leaves out those that a newer one with the same `files` replaces, so that a long chain is walked once. */
function newestOverrides(plan: Plan, requirements: readonly Requirement[]): Requirement[] {
  // In a loop none is the newer one, so all of them go on binding.
  const overrides = requirements.filter(
    (each) => each.supersedes.length > 0 && each.note.status === "active" && !supersedingLoops(plan).has(each),
  );
  const alike = [...groupBy(overrides, ({ note }) => note.files.join("\n")).values()];
  const replaced = new Set(
    alike.flatMap((group) => {
      const behind = chainBehind(...group);
      return group.filter((each) => behind.has(each));
    }),
  );
  return overrides.filter((each) => !replaced.has(each));
}
