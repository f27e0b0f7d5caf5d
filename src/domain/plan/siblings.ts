import { removeFrom } from "../multimap";
import type { PlanNode } from "./node";
import { byOrder } from "./order";

/** The children of one parent, sorted only when someone asks for their order. */
export class Siblings {
  readonly unsorted: PlanNode[] = [];
  private inOrder = true;

  get sorted(): readonly PlanNode[] {
    if (!this.inOrder) this.unsorted.sort(byOrder);
    this.inOrder = true;
    return this.unsorted;
  }

  add(node: PlanNode): void {
    const last = this.unsorted.at(-1);
    if (last && !((last.note.order ?? Infinity) < (node.note.order ?? -Infinity))) this.inOrder = false;
    this.unsorted.push(node);
  }

  remove(node: PlanNode): void {
    removeFrom(this.unsorted, node);
  }

  reorder(): void {
    this.inOrder = false;
  }
}
