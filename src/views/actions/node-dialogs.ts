import { NODE } from "../../domain/plan/item";
import { fitsUnder, levelBelow, subtrees, topmost, type PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { addNode } from "../../operations/hierarchy/add-node";
import { deleteNode } from "../../operations/hierarchy/delete-node";
import { moveNode } from "../../operations/hierarchy/move-node";
import { setDependencies } from "../../operations/hierarchy/set-dependencies";
import { updateNode } from "../../operations/hierarchy/update-node";
import { count } from "../../operations/text-format";
import { overwriteGuard } from "../controls/clash";
import { showForm } from "../controls/dialog";
import { showPicker } from "../controls/picker";
import type { Host } from "../host";
import type { ActionTarget } from "./action-target";
import { runOperation, tryOperation } from "./run-operation";
import { showAdded } from "./show-added";

export function askForNode(
  host: Host,
  plan: Plan,
  within: Element,
  { parent, ...rest }: { parent?: PlanNode; level?: string; release?: string },
): Promise<boolean> {
  return showForm(within, {
    title: `New ${rest.level ?? levelBelow(plan.levels, parent)}${parent ? ` in ${parent.title}` : ""}`,
    action: "Add",
    fields: { title: { label: "Title", placeholder: "Name the thing, such as: Login page" } },
    submit: ({ title }) => showAdded(host, runOperation(host, plan, addNode, { title, parent: parent?.ref, ...rest })),
  });
}

/** Moves nodes in one change. If a node's level is too high for its new parent, asks before lowering it. */
export async function moveUnder(
  host: Host,
  plan: Plan,
  within: Element,
  nodes: readonly PlanNode[],
  parent: PlanNode | undefined,
  before?: PlanNode,
): Promise<boolean> {
  const input = { nodes: nodes.map(({ ref }) => ref), parent: parent?.ref ?? "", before: before?.ref };
  const level = levelBelow(plan.levels, parent);
  const [tooHigh, ...others] = nodes.filter(
    (node) => parent && !parent.isWithin(node) && node.note.level && !fitsUnder(plan.levels, node.level, parent.level),
  );
  if (!tooHigh) return (await tryOperation(host, plan, moveNode, input)) !== undefined;
  return showForm(within, {
    title: `Change ${others.length > 0 ? count(others.length + 1, "node") : tooHigh.title} to the level ${level}?`,
    text: `The level ${tooHigh.level} can't be under the level ${parent?.level}. What is below it moves down too, as far as needed.`,
    action: "Move",
    submit: () => runOperation(host, plan, moveNode, { ...input, level }),
  });
}

export function confirmDelete({ host, plan, node, nodes, place }: ActionTarget): Promise<boolean> {
  const roots = topmost(nodes);
  const below = subtrees(roots).length - nodes.length;
  return showForm(place.within, {
    title: `Delete ${nodes.length === 1 ? node.title : count(nodes.length, "node")}?`,
    text: `${below > 0 ? `With ${count(below, "node")} below. ` : ""}The notes go to the trash, and Undo brings them back.`,
    action: "Delete",
    destructive: true,
    submit: () => runOperation(host, plan, deleteNode, { nodes: roots.map(({ ref }) => ref), subtree: true }),
  });
}

export function rename({ host, plan, node, place }: ActionTarget): Promise<boolean> {
  const { ref } = node;
  const guard = overwriteGuard("title", () => plan.byRef(ref)?.title);
  const original = node.title;
  return showForm(place.within, {
    title: `Rename ${node.level}`,
    action: "Rename",
    fields: { title: { label: "Title", value: original } },
    async submit({ title }) {
      if (title === original) return;
      guard(title);
      await runOperation(host, plan, updateNode, { node: ref, title });
    },
  });
}

export async function pickParent({ host, plan, nodes, place }: ActionTarget): Promise<void> {
  const moving = new Set(subtrees(topmost(nodes)));
  const parent = await showPicker(place.within, "Move under", [
    plan.project,
    ...plan.nodes.filter((each) => !moving.has(each)),
  ]);
  if (parent) await moveUnder(host, plan, place.within, topmost(nodes), NODE.has(parent) ? parent : undefined);
}

export async function pickDependency({ host, plan, node, place }: ActionTarget): Promise<void> {
  const others = plan.nodes.filter(
    (other) => !other.isWithin(node) && !node.isWithin(other) && !node.dependsOn.includes(other),
  );
  const dependency = await showPicker(place.within, `${node.title} depends on`, others);
  if (dependency) await tryOperation(host, plan, setDependencies, { node: node.ref, add: [dependency.ref] });
}
