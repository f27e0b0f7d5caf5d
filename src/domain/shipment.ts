import { isCounted, isTentative } from "./life-cycle/status-traits";
import type { Release } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { Plan } from "./plan/plan";
import type { Status } from "./vocabulary";

/** What shipping a release does. The dialog, the reply and the release's note all count from this. */
export interface Shipment {
  /** The release's nodes, in tree order. */
  readonly members: readonly PlanNode[];
  /** Those that stay in it and go to the archive: what is done or cancelled. */
  readonly closed: ReadonlySet<PlanNode>;
  /** Its finished tasks. As in its progress, work below a draft or a cancelled node doesn't count. */
  readonly finished: readonly PlanNode[];
  readonly open: readonly PlanNode[];
  /** Where the rest goes. */
  readonly next: Release | undefined;
}

export function shipmentOf(plan: Plan, release: Release): Shipment {
  const members = plan.nodes.filter((node) => node.release === release);
  const statusesUpward = (node: PlanNode): Status[] => [node, ...node.ancestors].map(({ status }) => status);
  const tasks = members.filter((node) => node.rollUp.isTask && statusesUpward(node).every(isCounted));
  // What is done below a draft goes on with the draft, and ships when that does.
  const isClosedNow = (node: PlanNode): boolean =>
    statusesUpward(node).includes("cancelled") || (node.status === "done" && !statusesUpward(node).some(isTentative));
  return {
    members,
    closed: new Set(members.filter(isClosedNow)),
    finished: tasks.filter(({ status }) => status === "done"),
    open: tasks.filter(({ status }) => status !== "done"),
    next: plan.releases.slice(plan.releases.indexOf(release) + 1).find(({ note }) => note.status === "planned"),
  };
}
