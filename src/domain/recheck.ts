import { globsOf, mayOverlap } from "./globs";
import { bindingOn, chainBehind, eachBinding, type Inherited } from "./inheritance";
import type { Requirement } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { perVersion, type Plan } from "./plan/plan";
import { isCounted } from "./vocabulary";

/** A requirement whose present wording the work was not held to. */
export interface Flag {
  readonly requirement: Requirement;
  readonly reason: "changed" | "added";
}

/** One entry of `held_to`. */
export function holdOn(requirement: Requirement): string {
  return `${requirement.id}@${requirement.note.wording}`;
}

export function holdsFor(plan: Plan, node: PlanNode): string[] {
  return bindingOn(plan, node).map(({ requirement }) => holdOn(requirement));
}

/** `held_to` once the work is confirmed against the present wording of these requirements. */
export function holdsConfirming(node: PlanNode, requirements: readonly Requirement[]): string[] {
  const ids = new Set(requirements.map((requirement) => requirement.id));
  return [...(node.note.heldTo ?? []).filter((hold) => !ids.has(idIn(hold))), ...requirements.map(holdOn)];
}

const idIn = (hold: string): string => hold.slice(0, hold.lastIndexOf("@"));
const wordingIn = (hold: string): string => hold.slice(hold.lastIndexOf("@") + 1);

function canBeFlagged(node: PlanNode): boolean {
  if (node.note.heldTo === undefined || node.status === "todo" || !isCounted(node.status)) return false;
  return node.status !== "done" || node.release?.note.status !== "shipped";
}

export function flagsOn(plan: Plan, node: PlanNode): Flag[] {
  return canBeFlagged(node) ? flagsAgainst(node, bindingOn(plan, node)) : [];
}

function flagsAgainst(node: PlanNode, binding: readonly Inherited[]): Flag[] {
  if (binding.length === 0) return [];
  const holds = node.note.heldTo ?? [];
  // By wording, not by id: renaming a hand-written requirement changes its id and nothing else.
  const wordings = new Set(holds.map(wordingIn));
  let ids: Set<string> | undefined;
  const flags: Flag[] = [];
  for (const { requirement, from } of binding) {
    if (wordings.has(requirement.note.wording) || requirement.note.broken || !mayTouch(node, requirement)) continue;
    const held = (ids ??= new Set(holds.map(idIn)));
    const changed = held.has(requirement.id) || [...chainBehind(requirement)].some((older) => held.has(older.id));
    if (changed || from || node.status !== "done") flags.push({ requirement, reason: changed ? "changed" : "added" });
  }
  return flags;
}

function mayTouch(node: PlanNode, requirement: Requirement): boolean {
  const ruled = requirement.note.files;
  if (ruled.length === 0) return true;
  const touched = globsOf(node);
  return touched.length === 0 || touched.some((glob) => ruled.some((other) => mayOverlap(glob, other)));
}

/** All work that needs a recheck, in tree order. */
export const flaggedWork = perVersion((plan): ReadonlyMap<PlanNode, readonly Flag[]> => {
  const flagged = new Map<PlanNode, Flag[]>();
  if (plan.requirements.length === 0) return flagged;
  eachBinding(plan, plan.roots, (node, binding) => {
    const flags = canBeFlagged(node) ? flagsAgainst(node, binding()) : [];
    if (flags.length > 0) flagged.set(node, flags);
  });
  return flagged;
});

export function flaggedByRequirement(plan: Plan): Map<Requirement, PlanNode[]> {
  const nodes = new Map<Requirement, PlanNode[]>();
  for (const [node, flags] of flaggedWork(plan)) {
    for (const { requirement } of flags) {
      if (!nodes.get(requirement)?.push(node)) nodes.set(requirement, [node]);
    }
  }
  return nodes;
}
