import { unmetDependencies } from "../../domain/dependencies";
import { foldName } from "../../domain/paths";
import { phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { Refusal } from "../../domain/refusal";
import { targetsIn } from "../../notes/links";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, repoint, setLinks } from "../../store/references";
import { find, findAll, named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { inline, label, lines, truncate } from "../text-format";
import { withoutNewLoops } from "./position";

export const setDependencies = defineOperation({
  name: "set_dependencies",
  destructive: true,
  description: "Change what must finish before a node can start.",
  input: () => ({
    node: field.line(),
    add: field.list().optional(),
    remove: field.list().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      if (!input.add?.length && !input.remove?.length)
        throw new Refusal("bad-input", "Pass add or remove, each a list of nodes.");
      change.requireWritable(node);
      for (const name of input.remove ?? []) removeDependency(change, node, name);
      const added = findAll(change.plan, NODE, input.add ?? []);
      withoutNewLoops([node], () => addDependencies(change, node, added));
      change.summary = `changed the dependencies of ${node.title}`;
      return {
        ...named(node),
        dependsOn: truncate(node.dependsOn, 50, named),
        waitsOn: truncate(unmetDependencies(node), 10, named),
      };
    }),
  reply: (node) =>
    lines(
      `${label(node)} depends on ${inline(node.dependsOn) || "nothing"}.`,
      node.waitsOn.total > 0 ? `It waits on ${inline(node.waitsOn)}.` : "No dependency holds it up.",
    ),
});

/** The caller checks for loops, with `withoutNewLoops`. */
export function addDependencies(change: PlanChange, node: PlanNode, dependencies: readonly PlanNode[]): void {
  const present = new Set(node.dependsOn);
  const links = dependencies.filter((dependency) => !present.has(dependency)).map((each) => change.linkTo(each));
  if (links.length > 0) setLinks(change, node, "depends_on", [...propertiesOf(node.note).list("depends_on"), ...links]);
}

/** One that names nothing any more is removed by the name that it has in the note. */
function removeDependency(change: PlanChange, node: PlanNode, name: string): void {
  const { plan } = change;
  const typed = foldName(targetsIn(name)[0] ?? name);
  let targets = node.note.dependsOn.filter((target) => foldName(target) === typed);
  if (targets.length === 0) {
    const unwanted = findAll(plan, NODE, [name]);
    const leadsThere = (target: string): boolean =>
      plan.names.linked(target, node.path, NODE).some((each) => unwanted.includes(each));
    targets = node.note.dependsOn.filter(leadsThere);
  }
  if (targets.length === 0) {
    throw new Refusal(
      "not-found",
      phrase`${node} doesn't itself depend on "${name}". It depends on: ${node.note.dependsOn.join(", ") || "nothing"}.`,
    );
  }
  for (const target of targets) repoint(change, { path: node.path, property: "depends_on", target }, undefined);
}
