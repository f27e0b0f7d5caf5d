import type { Named } from "../../../domain/phrase";
import { NODE } from "../../../domain/plan/item";
import { named } from "../../naming";
import { some, type Some } from "../../wording";
import type { Placement } from "./placement";

export interface NewNodeLine extends Named {
  readonly level: string;
  /** How many new nodes are above it. */
  readonly depth: number;
  /** Its parent, if that was there before. */
  readonly under?: string;
}

/** What a placement made, to be shown as a tree. */
export function newNodes({ created }: Placement, most: number): Some<NewNodeLine> {
  return some([...created].filter(NODE.has), most, (node) => ({
    ...named(node),
    level: node.level,
    depth: node.ancestors.filter((above) => created.has(above)).length,
    under: node.parent && !created.has(node.parent) ? node.parent.title : undefined,
  }));
}

export function newNodeLines({ first }: Some<NewNodeLine>, nameOf: (node: Named) => string): string[] {
  return first.map(
    (node) => `${"  ".repeat(node.depth)}- ${nameOf(node)} ${node.level}${node.under ? `, under ${node.under}` : ""}`,
  );
}
