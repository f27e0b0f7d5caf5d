import { globsOf, listIncludes, listsMayOverlap, splitGlobs } from "./globs";
import { digest } from "./ids";
import { bindingOn, forEachBinding, inheritedBy, type Inherited } from "./inheritance";
import { isCounted } from "./life-cycle/status-traits";
import { Multimap } from "./multimap";
import type { NodeNote } from "./note";
import { supersededChain } from "./overrides";
import type { Requirement } from "./plan/item";
import { ancestorsOf, memoizeBySubtree, type PlanNode } from "./plan/node";
import { memoizeByVersion, type Plan } from "./plan/plan";
import { matchesStamp, stampsFor, stampsIn, type Stamp } from "./requirement-stamps";

/** A requirement that was changed or added after the work was stamped, so the work needs a recheck. */
export interface Flag {
  readonly requirement: Requirement;
  readonly reason: "changed" | "added";
}

/** How a requirement differs from a node's stamps. Undefined if they match its current wording. */
type Difference =
  | {
      readonly reason: Flag["reason"];
      /** The ids that it was flagged under before. */ readonly earlier: readonly string[];
    }
  | undefined;

/** A node's stamps, indexed. Work that was started under the same rules shares one. */
class StampIndex {
  readonly stamps: readonly Stamp[];
  private readonly byDigest = new Multimap<string, Stamp>();
  private readonly overrides = new Multimap<string, Stamp>();
  private readonly byId: ReadonlyMap<string, Stamp>;
  private readonly differences = new Map<Inherited, Difference>();

  constructor(
    private readonly plan: Plan,
    note: NodeNote,
  ) {
    this.stamps = stampsIn(note);
    this.byId = new Map(this.stamps.map((stamp) => [stamp.id, stamp]));
    for (const stamp of this.stamps) {
      this.byDigest.add(stamp.details?.visible ?? stamp.wording, stamp);
      for (const replaced of stamp.details?.replaced ?? []) this.overrides.add(replaced, stamp);
    }
  }

  differenceFrom(inherited: Inherited): Difference {
    if (!this.differences.has(inherited)) this.differences.set(inherited, this.compare(inherited));
    return this.differences.get(inherited);
  }

  /** The overrides of a rule that the work was built on, and that no longer replace it. */
  endedOverridesOf({ requirement, exceptions }: Inherited): string[] {
    const inForce = new Set([...exceptions, ...supersededChain(...exceptions)].map(({ id }) => id));
    return this.overrides.get(digest(requirement.id)).flatMap(({ id }) => (inForce.has(id) ? [] : id));
  }

  private compare(inherited: Inherited): Difference {
    const { requirement, exceptions } = inherited;
    const { note } = requirement;
    const ended = this.endedOverridesOf(inherited);
    if (note.broken) return undefined;
    if (ended.length > 0) return { reason: "changed", earlier: ended };
    const own = this.byId.get(requirement.id);
    const candidates = [
      ...this.byDigest.get(note.wording()),
      ...this.byDigest.get(note.visible().digest),
      ...(own ? [own] : []),
    ];
    if (candidates.some((stamp) => matchesStamp(this.plan, requirement, stamp))) return undefined;
    // To release 0.1.0, an override for some files replaced all of a rule, which it then left out.
    const isLeftOut =
      !this.byId.has(requirement.id) && exceptions.some(({ id }) => this.byId.has(id) && !this.byId.get(id)?.details);
    if (isLeftOut) return undefined;

    const chain = [...supersededChain(requirement)];
    const otherOverrides = chain.flatMap(({ id }) => this.overrides.get(digest(id)));
    const earlier = [...chain, ...otherOverrides].map(({ id }) => id);
    const isChanged = candidates.length > 0 || [requirement.id, ...earlier].some((id) => this.byId.has(id));
    return { reason: isChanged ? "changed" : "added", earlier };
  }
}

const stampIndexCache = memoizeByVersion(() => new Map<string, StampIndex>());

function stampIndexOf(plan: Plan, { note }: PlanNode): StampIndex {
  const key = `${note.heldTo?.join()}\n${note.heldWording?.join()}`;
  const stampIndex = stampIndexCache(plan).get(key) ?? new StampIndex(plan, note);
  stampIndexCache(plan).set(key, stampIndex);
  return stampIndex;
}

/** A parent that was finished itself stays so while a later child, such as a bug, is open. */
export function isFinished({ status, rollUp }: PlanNode): boolean {
  return status === "done" || rollUp.own === "done";
}

export function isShipped(node: PlanNode): boolean {
  return isFinished(node) && node.release?.note.status === "shipped";
}

/** Without `held_wording`, work that is back in the backlog or shipped has no flags, as in release 0.1.0. */
export function canBeFlagged(node: PlanNode): boolean {
  const { heldTo, heldWording } = node.note;
  if (heldTo === undefined) return false;
  return heldWording !== undefined || (node.status !== "todo" && !isShipped(node));
}

/** Includes the flags that a draft or cancelled node hides until it is reopened. */
export function allFlagsOn(plan: Plan, node: PlanNode): Flag[] {
  return canBeFlagged(node) ? flagsAgainst(plan, node, bindingOn(plan, node)) : [];
}

export function flagsOn(plan: Plan, node: PlanNode): Flag[] {
  return isCounted(node.status) ? allFlagsOn(plan, node) : [];
}

/** The flags that a node would have if it were not finished. */
export function flagsWhileOpen(plan: Plan, node: PlanNode): Flag[] {
  return canBeFlagged(node) ? flagsAgainst(plan, node, bindingOn(plan, node), true) : [];
}

function flagsAgainst(plan: Plan, node: PlanNode, binding: readonly Inherited[], isOpen = !isFinished(node)): Flag[] {
  if (binding.length === 0) return [];
  const stampIndex = stampIndexOf(plan, node);
  const { openRechecks } = node.note;
  const isFrozen = !isOpen && openRechecks !== undefined && isShipped(node);
  const flags: Flag[] = [];
  for (const inherited of binding) {
    const { requirement, from } = inherited;
    const difference = stampIndex.differenceFrom(inherited);
    if (!difference || !mayBindFiles(inherited, globsOf(node))) continue;
    const isKept = openRechecks?.some((id) => id === requirement.id || difference.earlier.includes(id));
    // A new rule for the whole project would otherwise flag all that was ever finished.
    const mayGain = !isFrozen && (isOpen || difference.reason === "changed" || from);
    if (isKept || mayGain) flags.push({ requirement, reason: difference.reason });
  }
  return flags;
}

function mayBindFiles({ requirement, exceptions }: Inherited, files: readonly string[]): boolean {
  const isExcepted = ({ note }: Requirement): boolean => {
    const { included, excluded } = splitGlobs(note.files);
    return listIncludes(included, files) && (excluded.length === 0 || !listsMayOverlap(excluded, files));
  };
  return listsMayOverlap(files, requirement.note.files) && !exceptions.some(isExcepted);
}

/** A node's stamps, with those of these requirements updated to their current wording. */
export function stampsConfirming(plan: Plan, node: PlanNode, requirements: readonly Requirement[]): Stamp[] {
  const stampIndex = stampIndexOf(plan, node);
  const confirmed = new Set(requirements);
  const outdated = new Set(requirements.map(({ id }) => id));
  for (const each of inheritedBy(plan, node)) {
    if (each.replacedBy && confirmed.has(each.replacedBy)) outdated.add(each.requirement.id);
    if (confirmed.has(each.requirement)) for (const id of stampIndex.endedOverridesOf(each)) outdated.add(id);
  }
  return [...stampIndex.stamps.filter(({ id }) => !outdated.has(id)), ...stampsFor(plan, node, requirements)];
}

/** The binding requirements whose current wording matches the node's stamps. */
export function upToDateRequirements(plan: Plan, node: PlanNode): Requirement[] {
  const stampIndex = stampIndexOf(plan, node);
  return bindingOn(plan, node).flatMap((each) =>
    stampIndex.differenceFrom(each) || each.requirement.note.broken ? [] : each.requirement,
  );
}

const flaggedInSubtree = memoizeBySubtree(
  (root, plan: Plan) => {
    const flagged: [PlanNode, Flag[]][] = [];
    const bindings = new Set<readonly Inherited[]>();
    forEachBinding(plan, [root], (node, binding) => {
      if (!canBeFlagged(node) || !isCounted(node.status)) return;
      bindings.add(binding());
      const flags = flagsAgainst(plan, node, binding());
      if (flags.length > 0) flagged.push([node, flags]);
    });
    // A rule's wording includes where its links lead, which a change to any note can alter.
    const hasLinks = [...bindings].flat().some(({ requirement }) => requirement.note.visible().links.length > 0);
    const counter = hasLinks ? "version" : "nonNodeVersion";
    return { flagged, counter, version: plan[counter] } as const;
  },
  ({ counter, version }, plan) => plan[counter] === version,
);

/** All work that needs a recheck, in tree order. */
export const flaggedWork = memoizeByVersion(
  (plan): ReadonlyMap<PlanNode, readonly Flag[]> =>
    new Map(plan.requirements.length === 0 ? [] : plan.roots.flatMap((root) => flaggedInSubtree(root, plan).flagged)),
);

export function flaggedByRequirement(plan: Plan): Map<Requirement, PlanNode[]> {
  const nodes = new Map<Requirement, PlanNode[]>();
  for (const [node, flags] of flaggedWork(plan)) {
    for (const { requirement } of flags) {
      if (!nodes.get(requirement)?.push(node)) nodes.set(requirement, [node]);
    }
  }
  return nodes;
}

/** The nodes that have flagged work somewhere below them. */
export const aboveFlaggedWork = memoizeByVersion((plan): ReadonlySet<PlanNode> =>
  ancestorsOf(flaggedWork(plan).keys()),
);
