import type * as z from "zod";
import type { Named } from "../domain/phrase";
import { ambiguousNameRefusal, candidatesFor, notFoundRefusal } from "../domain/plan/find";
import { NODE, NODE_OR_PROJECT, type Item, type Kind } from "../domain/plan/item";
import { withLeadingId } from "../domain/plan/leading-id";
import type { PlanNode } from "../domain/plan/node";
import type { Plan } from "../domain/plan/plan";
import { Refusal } from "../domain/refusal";
import { targetsIn } from "../notes/links";
import { field } from "./input";

export function matchesFor<T extends Item>(plan: Plan, kind: Kind<T>, name: string): T[] {
  // Replies print absolute paths.
  const path = name.endsWith(".md") ? name.slice(Math.max(0, name.lastIndexOf(`/${plan.folder}/`) + 1)) : "";
  const atPath = plan.at(name) ?? plan.at(path);
  return atPath && kind.has(atPath) ? [atPath] : candidatesFor(plan, kind, name, targetsIn(name)[0]);
}

/**
 * With no match, the notes whose title begins with the name as an id. Not for asking whether a name is taken: "v1" is
 * free beside "v1 Launch".
 */
export function meantBy<T extends Item>(plan: Plan, kind: Kind<T>, name: string): T[] {
  const matches = matchesFor(plan, kind, name);
  return matches.length > 0 ? matches : withLeadingId(plan, kind, name);
}

/** The one note that an id, title, link, path or a title's leading id names. */
export function find<T extends Item>(plan: Plan, kind: Kind<T>, name: string): T {
  const matches = meantBy(plan, kind, name);
  if (matches.length > 1) throw ambiguousNameRefusal(name, matches);
  if (!matches[0]) throw notFoundRefusal(plan, kind, name);
  return matches[0];
}

/** A name that finds nothing may be several, with commas between them. */
function separated(plan: Plan, kind: Kind<Item>, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    if (name.includes("]],")) return name.split(/,\s*(?=\[\[)/);
    const isSeveral = name.includes(",") && matchesFor(plan, kind, name).length === 0;
    return isSeveral
      ? name
          .split(",")
          .map((part) => part.trim())
          .filter(Boolean)
      : [name];
  });
}

export function findAll<T extends Item>(plan: Plan, kind: Kind<T>, names: readonly string[]): T[] {
  return [...new Set(separated(plan, kind, names).map((name) => find(plan, kind, name)))];
}

/** For a tool that takes one note or several, which are then one change. */
export function nodeOrNodesFields(): {
  node: ReturnType<typeof field.pid>;
  nodes: z.ZodOptional<ReturnType<typeof field.list>>;
} {
  return { node: field.line().optional(), nodes: field.list().optional() };
}

export function findNodeOrNodes<T extends Item>(
  plan: Plan,
  kind: Kind<T>,
  { node, nodes = [] }: { node?: string; nodes?: string[] },
): T[] {
  const found = [...new Set([...(node === undefined ? [] : [find(plan, kind, node)]), ...findAll(plan, kind, nodes)])];
  if (found.length === 0) throw new Refusal("bad-input", '"node" is required, or "nodes" for several.');
  return found;
}

/** Skips blank names, which `findScope` would read as the whole project. */
export function findScopes(plan: Plan, names: readonly string[]): (PlanNode | undefined)[] {
  return [...new Set(separated(plan, NODE_OR_PROJECT, names.filter(Boolean)).map((name) => findScope(plan, name)))];
}

/** A node, or with no name or the project's own, the top of the tree. */
export function findScope(plan: Plan, name: string | undefined): PlanNode | undefined {
  if (!name) return undefined;
  const kind = matchesFor(plan, NODE, name).length > 0 ? NODE : NODE_OR_PROJECT;
  const found = find<Item>(plan, kind, name);
  return NODE.has(found) ? found : undefined;
}

export function named(item: Item): Named {
  return { id: item.ref, title: item.title };
}
