import { conflictingOverridesOf } from "../../domain/inheritance";
import { supersededChain } from "../../domain/overrides";
import { phrase, type Named } from "../../domain/phrase";
import { REQUIREMENT, type Requirement } from "../../domain/plan/item";
import { flaggedByRequirement } from "../../domain/recheck";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { setLinks } from "../../store/references";
import { findAll, findScopes, named } from "../find-notes";
import { count, inline, label, lines, truncate, type Truncated } from "../text-format";
import { checksText, describeRequirement, scopeText, type RequirementData } from "./describe-requirement";

export function linkRequirement(
  change: PlanChange,
  requirement: Requirement,
  { applies_to, supersedes }: { applies_to?: string[]; supersedes?: string[] },
): void {
  const { plan } = change;
  if (applies_to) {
    const scopes = findScopes(plan, applies_to);
    const links = scopes.includes(undefined) ? [] : scopes.flatMap((node) => (node ? change.linkTo(node) : []));
    setLinks(change, requirement, "applies_to", links);
  }
  if (supersedes) {
    setLinks(
      change,
      requirement,
      "supersedes",
      findAll(plan, REQUIREMENT, supersedes).map((older) => change.linkTo(older)),
    );
    if (supersededChain(requirement).has(requirement)) {
      throw new Refusal(
        "bad-input",
        phrase`${requirement} would end up superseding itself. Only the newer one names the older.`,
      );
    }
  }
}

export interface RequirementEffect extends RequirementData {
  readonly supersedes: Truncated<Named>;
  readonly flagged: Truncated<Named>;
  readonly rivals: Truncated<Named>;
}

export function effectOf(change: PlanChange, requirement: Requirement): RequirementEffect {
  return {
    ...describeRequirement(change.plan, requirement),
    rivals: truncate(conflictingOverridesOf(change.plan, requirement), 10, named),
    supersedes: truncate(requirement.supersedes, 10, named),
    flagged: truncate(flaggedByRequirement(change.plan).get(requirement) ?? [], 10, named),
  };
}

export function effectText(verb: string, effect: RequirementEffect): string {
  const { kind, status, supersedes, flagged, rivals, files, id } = effect;
  return lines(
    `${verb} ${kind} ${label(effect)}, ${status}, on ${scopeText(effect)}. Revision ${effect.revision}.`,
    effect.checks.length > 0 && `It is ${checksText(effect.checks)}.`,
    status === "proposed" && "It binds nothing until a person accepts it.",
    supersedes.total > 0 &&
      (status === "active"
        ? `Where it applies, it replaces ${inline(supersedes)}${files.length > 0 ? `, for ${files.join(", ")} only` : ""}.`
        : `While it is ${status}, it does not replace ${inline(supersedes)}.`),
    effect.replacedBy && `It is itself replaced by ${label(effect.replacedBy)}.`,
    rivals.total > 0 &&
      `Problem: it overrides the same rule on the same scope as ${inline(rivals)}, so they all bind. If it is meant to replace them, add them to its supersedes.`,
    flagged.total > 0 &&
      `${count(flagged.total, "node")} to recheck against it: ${inline(flagged)}. ` +
        `Clear them one by one with update_node(node, recheck), or all with update_requirement(requirement: "${id}", recheck).`,
  );
}
