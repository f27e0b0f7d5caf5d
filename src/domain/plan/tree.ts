import { LIMITS } from "../limits";
import { subtrees, type PlanNode } from "./node";
import { Siblings } from "./order";

type Misplacement = "loop" | "too deep";

/** Puts each node under the parent that it names. A node in a loop, or nested too deep, goes to the top level. */
export class Tree {
  readonly roots = new Siblings<PlanNode>();
  readonly misplaced = new Map<PlanNode, Misplacement>();

  /** `added` are new to the tree; `moved` now name another parent. */
  place(added: readonly PlanNode[], moved: readonly PlanNode[]): void {
    // A move can close or open a loop, or change the depth of everything below it.
    const affected = new Set(moved.length > 0 ? subtrees([...moved, ...this.misplaced.keys()]) : []);
    const relocated = [...affected].filter((node) => this.parentFor(node) !== node.parent);
    // All are detached first, so that swapping a parent and its child never makes a loop in between.
    for (const node of relocated) {
      this.detach(node);
      node.parent = undefined;
    }
    for (const node of [...added, ...relocated]) this.attach(node, this.parentFor(node));
  }

  remove(node: PlanNode): void {
    this.detach(node);
    this.misplaced.delete(node);
  }

  siblingsOf(node: PlanNode): Siblings<PlanNode> {
    return node.parent ? (node.parent.childList ??= new Siblings()) : this.roots;
  }

  private attach(node: PlanNode, parent: PlanNode | undefined): void {
    node.parent = parent;
    this.siblingsOf(node).add(node);
    parent?.markSubtreeChanged();
  }

  private detach(node: PlanNode): void {
    this.siblingsOf(node).remove(node);
    node.parent?.markSubtreeChanged();
  }

  private parentFor(node: PlanNode): PlanNode | undefined {
    const misplacement = misplacementOf(node);
    if (misplacement) this.misplaced.set(node, misplacement);
    else this.misplaced.delete(node);
    return misplacement ? undefined : node.namedParent;
  }
}

function misplacementOf(node: PlanNode): Misplacement | undefined {
  const above: PlanNode[] = [];
  for (let next = node.namedParent; next; next = next.namedParent) {
    if (next === node) return "loop";
    if (above.push(next) < LIMITS.depth) continue;
    // A walk that ran in a circle found a loop further up, which is cut there.
    return new Set(above).size === above.length ? "too deep" : undefined;
  }
  return undefined;
}
