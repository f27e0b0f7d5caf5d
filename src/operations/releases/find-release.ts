import { labelOf, RELEASE, type Release } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { find, matchesFor } from "../find-notes";

export function meansNoRelease(name: string): boolean {
  return /^(?:none|unplanned)$/i.test(name.trim());
}

/** `null` for "none". */
export function findRelease(plan: Plan, name: string): Release | null {
  if (matchesFor(plan, RELEASE, name).length > 0) return find(plan, RELEASE, name);
  if (meansNoRelease(name)) return null;
  const known = plan.releases.slice(-20).map(labelOf).join(", ");
  throw new Refusal("not-found", `There is no release "${name}".`, {
    fix: `Make it with plan_release(title), or use: ${known && `${known}, `}"none".`,
  });
}
