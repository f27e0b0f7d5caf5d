import type { VNode } from "preact";
import { actionTarget } from "../actions/action-target";
import { pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { askForNode } from "../actions/node-dialogs";
import { stepEntries } from "../actions/reorder";
import { StatusMark } from "../content/status";
import type { MenuPosition } from "../host";
import { focusEntries } from "../navigation/focus";
import type { Branch } from "./branches";
import { type MindMapContext, branchSteps } from "./moves";

export function showBranchMenu(map: MindMapContext, branch: Branch, place: MenuPosition): void {
  const { host, plan } = map;
  const { node } = branch;
  const add = (): unknown => askForNode(host, plan, place.within, {});
  if (node)
    showNodeMenu(actionTarget(host, plan, node, place), [
      ...focusEntries(map, node),
      ...stepEntries(branchSteps(map, branch, place)),
    ]);
  else host.showMenu([{ title: "Add child…", icon: "corner-down-right", run: add }], place);
}

interface LabelProps {
  readonly map: MindMapContext;
  readonly branch: Branch;
  /** Set only on the label that has the keyboard cursor. */
  readonly activeId: string | undefined;
  readonly onTurn: (branch: Branch) => void;
}

export function Label({ map, branch, activeId, onTurn }: LabelProps): VNode {
  const { host, plan } = map;
  const { node, more, open, parent } = branch;
  let level = 1;
  for (let above = parent; above; above = above.parent) level++;
  const entry = {
    id: activeId,
    role: "treeitem",
    "aria-level": level,
    "aria-selected": activeId !== undefined,
  } as const;
  if (more) {
    return (
      <div {...entry} class="va-branch is-more" onClick={() => onTurn(branch)}>
        {more.text}…
      </div>
    );
  }
  const item = node ?? plan.project;
  const assignee = node?.status === "in-progress" ? node.note.assignee : undefined;
  return (
    <div
      {...entry}
      class={`va-branch${node?.children.length === 0 ? " is-leaf" : ""}`}
      aria-expanded={open}
      data-branch={item.ref}
      data-status={node?.status}
      {...pointerHandlers(host, plan, item, (place) => showBranchMenu(map, branch, place))}
    >
      {node && <StatusMark status={node.status} />}
      <span class="va-branch-title">{item.title}</span>
      {node && !node.rollUp.isLeaf && (
        <small>
          {node.rollUp.done}/{node.rollUp.total}
        </small>
      )}
      {assignee && <small class="va-branch-assignee">{assignee}</small>}
    </div>
  );
}
