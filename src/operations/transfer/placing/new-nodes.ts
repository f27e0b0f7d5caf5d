import type { Named } from "../../../domain/phrase";
import { NODE } from "../../../domain/plan/item";
import { named } from "../../find-notes";
import { truncate, type Truncated } from "../../text-format";
import type { Placement } from "./placement";

export interface NewNodeLine extends Named {
  readonly level: string;
  /** How many new nodes are above it. */
  readonly depth: number;
  /** Its parent, if that was there before. */
  readonly under?: string;
}

/** What a placement made, to be shown as a tree. */
export function newNodes({ created }: Placement, max: number): Truncated<NewNodeLine> {
  return truncate([...created].filter(NODE.has), max, (node) => ({
    ...named(node),
    level: node.level,
    depth: node.ancestors.filter((above) => created.has(above)).length,
    under: node.parent && !created.has(node.parent) ? node.parent.title : undefined,
  }));
}

export function newNodeLines({ first }: Truncated<NewNodeLine>, nameOf: (node: Named) => string): string[] {
  return first.map(
    (node) => `${"  ".repeat(node.depth)}- ${nameOf(node)} ${node.level}${node.under ? `, under ${node.under}` : ""}`,
  );
}
