import { describeLoop, loopsFrom } from "../../../domain/dependency-loops";
import { isClosed } from "../../../domain/life-cycle/status-traits";
import { NODE } from "../../../domain/plan/item";
import type { PlanNode } from "../../../domain/plan/node";
import { listOrNothing } from "../../../domain/properties/value-types";
import type { ImportedNode } from "../../../formats/imported-plan";
import { appendToDescription } from "../../../notes/log";
import type { PlanChange } from "../../../store/plan-change";
import { addDependencies } from "../../hierarchy/set-dependencies";
import type { Placement } from "./placement";
import { resolveName } from "./resolve-name";

/** Adds the imported plan's dependencies. One that names nothing or closes a loop is an error, and is kept as text. */
export function placeDependencies(placement: Placement, nodes: readonly ImportedNode[]): void {
  const { change, placed, created, format } = placement;
  const added = new Map<PlanNode, Set<PlanNode>>();
  const isNewWork = (key: string): boolean => {
    const node = placed.get(key);
    return node !== undefined && NODE.has(node) && created.has(node) && !isClosed(node.status);
  };
  for (const { key, dependsOn } of nodes) {
    const node = placed.get(key);
    if (!node || !NODE.has(node) || dependsOn.length === 0) continue;
    // A note from before only comes to wait for new work: a person may have removed any other dependency since.
    const names = !format || created.has(node) ? dependsOn : isClosed(node.status) ? [] : dependsOn.filter(isNewWork);
    const targets = new Set<PlanNode>();
    for (const name of new Set(names)) {
      const target = resolveName(placement, NODE, name, node, "missing dependency");
      if (!target) keepAsText(change, node, name);
      else if (created.has(node) || !node.dependsOn.includes(target)) targets.add(target);
    }
    if (targets.size === 0) continue;
    addDependencies(change, node, [...targets]);
    added.set(node, targets);
  }
  breakLoops(placement, added);
}

function breakLoops({ change, errors }: Placement, added: ReadonlyMap<PlanNode, Set<PlanNode>>): void {
  for (let isCut = added.size > 0; isCut;) {
    isCut = false;
    const cut = new Set<PlanNode>();
    for (const loop of loopsFrom(added.keys())) {
      // A loop through a node that just lost a dependency may be gone. The next round tells.
      if (loop.some((node) => cut.has(node))) continue;
      const link = addedLinkIn(loop, added);
      if (!link) continue;
      const [node, target] = link;
      added.get(node)?.delete(target);
      const others = node.dependsOn.filter((each) => each !== target);
      change.set(node, { depends_on: listOrNothing(others.map((each) => change.linkTo(each))) });
      keepAsText(change, node, target.title);
      errors.push({ kind: "loop", item: `${node.title} can't wait for ${target.title}: ${describeLoop(loop)}` });
      cut.add(node);
      isCut = true;
    }
  }
}

function addedLinkIn(loop: PlanNode[], added: ReadonlyMap<PlanNode, Set<PlanNode>>): [PlanNode, PlanNode] | undefined {
  const members = new Set(loop);
  const links = loop.flatMap((node, at) =>
    [...(added.get(node) ?? [])]
      .filter((target) => members.has(target))
      .map((target) => ({ node, target, isNext: target === loop[(at + 1) % loop.length] })),
  );
  const link = links.findLast(({ isNext }) => isNext) ?? links.at(-1);
  return link && [link.node, link.target];
}

function keepAsText(change: PlanChange, node: PlanNode, name: string): void {
  change.editBody(node, (body, eol) => appendToDescription(body, `In the source, it also depends on: ${name}`, eol));
}
