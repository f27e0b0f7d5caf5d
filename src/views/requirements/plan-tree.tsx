import type { VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { NODE, type Requirement } from "../../domain/plan/item";
import { ancestorsOf, type PlanNode } from "../../domain/plan/node";
import { flaggedWork } from "../../domain/recheck";
import { actionTarget } from "../actions/action-target";
import { nodeKeys, onMenuKey, pointerHandlers } from "../actions/item-handlers";
import { showNodeMenu } from "../actions/node-actions";
import { askForRequirement } from "../actions/requirement-dialog";
import { StatusMark } from "../content/status";
import { Icon } from "../controls/icons";
import { VirtualList } from "../controls/virtual-list";
import type { MenuPosition } from "../host";
import { onKeys, treeKeys, type KeyBindings } from "../input/keys";
import { hasCoarsePointer, TOUCH_TARGET } from "../input/touch";
import { useRevealAdded } from "../navigation/added";
import { select } from "../navigation/current-plan";
import { focusOf } from "../navigation/focus";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import { matchesIn, searchPredicate, useFoldsDuringSearch } from "../navigation/search";
import type { ViewProps } from "../view";
import { ownRequirements } from "./entries";
import { KindBadge } from "./kind-badge";
import type { Reach } from "./reach";
import { treeRows, type TreeRow } from "./tree-rows";

interface TreeProps extends ViewProps {
  readonly node: PlanNode | undefined;
  readonly reach: Reach | undefined;
  /** The node that the selected requirement is listed under. */
  readonly origin: PlanNode | undefined;
  readonly passesFilter: (requirement: Requirement) => boolean;
}

interface Folding {
  /** Whether a node is open, by its ref. */
  readonly folds: ReadonlyMap<string, boolean>;
}

/** A larger plan opens with only its top level. */
const MAX_NODES_UNFOLDED = 150;
const FIRST_SCREEN_ROWS = 25;
const MAX_BADGES = 3;
const MAX_UNFOLDED_FLAGS = 30;

/**
 * The plan's tree, with each node's requirements. The nodes that the selected requirement applies to are highlighted.
 */
export function PlanTree({ node, reach, origin, passesFilter, ...view }: TreeProps): VNode {
  const { host, plan } = view;
  const focus = focusOf(view);
  const activeId = `va-scope${useId()}`;
  const [openDepth] = useState(plan.nodeCount > MAX_NODES_UNFOLDED ? 0 : 2);
  const matchesSearch = useMemo(() => searchPredicate(view.state.query), [view.state.query]);
  const [ownFolding, setOwnFolding] = useState<Partial<Folding>>({});
  const [{ folds }, setFolding] = useFoldsDuringSearch<Folding>(ownFolding, setOwnFolding, matchesSearch);
  const setOpen = (nodes: readonly PlanNode[], open: boolean): void =>
    setFolding({ folds: new Map([...(folds ?? []), ...nodes.map(({ ref }) => [ref, open] as const)]) });
  const rows = useMemo(() => {
    const search =
      matchesSearch && matchesIn(plan.roots, (each) => [each, ...ownRequirements(each)].some(matchesSearch));
    const isOpen = ({ ref }: PlanNode, depth: number): boolean => folds?.get(ref) ?? (!!search || depth <= openDepth);
    return treeRows(plan, focus, isOpen, (each) => search?.withAncestors.has(each) ?? true);
  }, [plan.version, focus, folds, matchesSearch]);
  const [start] = useState(() => {
    const firstScreen = rows.slice(0, FIRST_SCREEN_ROWS).flatMap((row) => row.node ?? []);
    return nodesToOpenAt(plan, focus, firstScreen).find((each) => rows.some((row) => row.node === each));
  });

  // Unfolds and scrolls to the selection, whether it was made here or in another view.
  const [revealed, setRevealed] = useState<string>();
  useLayoutEffect(() => {
    const targets = reach?.requirement.targets ?? [];
    const marked = reach
      ? [...reach.overriders.flatMap((each) => each.targets), ...[...reach.flagged].slice(0, MAX_UNFOLDED_FLAGS)]
      : [];
    setOpen(
      [...targets, ...[...targets, ...marked, ...(node ? [node] : [])].flatMap(({ ancestors }) => ancestors)],
      true,
    );
    setRevealed((node ?? origin ?? (revealed ? undefined : start) ?? plan.project).ref);
  }, [node, origin, reach?.requirement, matchesSearch]);
  useRevealAdded(view, (item) => {
    if (!NODE.has(item)) return true;
    setOpen(item.ancestors, true);
    setRevealed(item.ref);
    return true;
  });

  const current = rows.find((row) => row.node === node);
  const showMenu = ({ node }: TreeRow, place: MenuPosition): void => {
    const add = (): unknown => askForRequirement(host, plan, place.within, []);
    if (node) showNodeMenu(actionTarget(host, plan, node, place));
    else host.showMenu([{ title: "Add requirement…", icon: "scale", run: add }], place);
  };
  const goTo = (row: TreeRow): void => select(host, plan, row.node ?? plan.project);
  const toggle = (row: TreeRow): void => setOpen(row.node ? [row.node] : [], !row.open);
  const keysIn = (within: Element): KeyBindings => ({
    ...treeKeys(rows, current, goTo, toggle),
    ...nodeKeys(host, plan, node, within),
  });

  const flagged = reach?.flagged ?? flaggedWork(plan);
  const aboveFlagged = useMemo(() => ancestorsOf(flagged.keys()), [flagged]);
  const renderRow = (row: TreeRow): VNode => {
    const { node, depth, open } = row;
    const item = node ?? plan.project;
    const own = node ? ownRequirements(node) : plan.requirements.filter(({ projectWide }) => projectWide);
    const shown = own.filter((each) =>
      reach ? each === reach.requirement : each.note.status !== "retired" && passesFilter(each),
    );
    const overrider = reach?.overriders.find((each) => own.includes(each));
    const isReached = node ? reach?.nodes.has(node) : shown.length > 0 && reach?.nodes.size !== 0;
    return (
      <div
        class={`va-scope${!reach ? "" : isReached ? " is-reached" : " is-unreached"}`}
        id={row === current ? activeId : undefined}
        role="treeitem"
        aria-level={depth + 1}
        aria-expanded={open}
        aria-selected={row === current}
        data-scope={item.ref}
        data-status={node?.status}
        style={{ "--va-depth": Math.max(0, depth - 1) }}
        {...pointerHandlers(host, plan, item, (place) => showMenu(row, place))}
      >
        {node && depth > 0 && (
          <button
            type="button"
            class="clickable-icon va-scope-fold"
            tabIndex={-1}
            disabled={open === undefined}
            aria-label={`${open ? "Fold" : "Unfold"} ${node.title}`}
            onClick={() => toggle(row)}
          >
            <Icon name={open ? "chevron-down" : "chevron-right"} />
          </button>
        )}
        {node ? <StatusMark status={node.status} /> : <Icon name="folder" />}
        <span class="va-scope-title" title={item.title}>
          {item.title}
        </span>
        {node && (flagged.has(node) || (open === false && aboveFlagged.has(node))) && (
          <span
            class="va-requirement-recheck"
            role="img"
            aria-label={flagged.has(node) ? "Needs a recheck" : "Work in it needs a recheck"}
          >
            <Icon name="refresh-cw" />
          </span>
        )}
        <span class="va-scope-rules">
          {shown.slice(0, MAX_BADGES).map(({ ref, note }) => (
            <KindBadge key={ref} kind={note.kind} />
          ))}
          {shown.length === 1 && <span>{shown[0]?.title}</span>}
          {shown.length > MAX_BADGES && <span>+{shown.length - MAX_BADGES}</span>}
          {overrider && <span>Replaced by {overrider.title}</span>}
        </span>
      </div>
    );
  };

  return (
    <VirtualList
      class="va-scope-tree"
      role="tree"
      aria-label="Plan"
      activeId={activeId}
      tabIndex={0}
      items={rows}
      rowHeight={hasCoarsePointer() ? TOUCH_TARGET : 30}
      keyOf={(row) => (row.node ?? plan.project).ref}
      reveal={revealed}
      onKeyDown={onKeys(keysIn)}
      onContextMenu={onMenuKey((place) => current && showMenu(current, place))}
    >
      {renderRow}
    </VirtualList>
  );
}
