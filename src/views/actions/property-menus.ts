import { isCounted } from "../../domain/life-cycle/status-traits";
import { refusalOfPerson } from "../../domain/life-cycle/transitions";
import type { PlanNode } from "../../domain/plan/node";
import { PRIORITIES, STATUSES, type Status } from "../../domain/vocabulary";
import { bulkUpdateNodes } from "../../operations/hierarchy/bulk-update-nodes";
import { STATUS_STYLES } from "../content/status";
import type { MenuEntry } from "../host";
import type { ActionTarget } from "./action-target";
import { confirmAcceptance } from "./confirm-acceptance";
import { moveToStatus, statusRefusal } from "./move-to-status";
import { tryOperation } from "./run-operation";

const refsOf = ({ nodes }: ActionTarget): string[] => nodes.map(({ ref }) => ref);

export function pickStatus(target: ActionTarget): void {
  const { host, plan, node, nodes, place } = target;
  const chosen = new Set(nodes);
  // A parent follows its children if they are all set along with it.
  const follows = ({ children }: PlanNode, status: Status): boolean =>
    children.some((child) => chosen.has(child)) &&
    children.every((child) => chosen.has(child) || child.status === status || !isCounted(child.status));
  const isSettable = (status: Status): boolean =>
    nodes.length === 1
      ? !statusRefusal(plan, node, status)
      : nodes.every((each) => !refusalOfPerson(plan, each, status) || follows(each, status));
  const entries = STATUSES.filter(isSettable).map((status) => ({
    title: STATUS_STYLES[status].label,
    icon: STATUS_STYLES[status].icon,
    checked: nodes.every((each) => each.status === status),
    run: () =>
      nodes.length === 1 && status !== node.status
        ? moveToStatus({ host, plan, node, within: place.within }, status)
        : confirmAcceptance(place.within, plan, nodes, status, () =>
            tryOperation(host, plan, bulkUpdateNodes, { nodes: refsOf(target), status }),
          ),
  }));
  host.showMenu(entries, place);
}

export function pickPriority(target: ActionTarget): void {
  const { host, plan, nodes, place } = target;
  const entries = [...PRIORITIES, "inherit" as const].map((priority) => ({
    title: priority === "inherit" ? "Same as its parent" : priority,
    checked: nodes.every(({ note }) => (note.priority ?? "inherit") === priority),
    run: () => tryOperation(host, plan, bulkUpdateNodes, { nodes: refsOf(target), priority }),
  }));
  host.showMenu(entries, place);
}

export function pickRelease(target: ActionTarget): void {
  const { host, plan, nodes, place } = target;
  const entry = (title: string, release: string, isSet: (node: PlanNode) => boolean): MenuEntry => ({
    title,
    checked: nodes.every(isSet),
    run: () => tryOperation(host, plan, bulkUpdateNodes, { nodes: refsOf(target), release }),
  });
  const planned = plan.releases.filter(({ note }) => note.status === "planned");
  host.showMenu(
    [
      ...planned.map((release) => entry(release.title, release.ref, (node) => node.ownRelease === release)),
      entry("Unplanned", "none", ({ note }) => note.release === null),
      entry("Same as its parent", "", ({ note }) => note.release === undefined),
    ],
    place,
  );
}
