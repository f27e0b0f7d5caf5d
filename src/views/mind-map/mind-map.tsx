import type { RefObject, VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { menuPositionInList, nodeKeys, onMenuKey } from "../actions/item-handlers";
import { stepKeys } from "../actions/reorder";
import { useDrag } from "../input/drag";
import { onKeys, treeKeys, zoomKeys, type KeyBindings } from "../input/keys";
import { useRevealAdded } from "../navigation/added";
import { select, selectedIn } from "../navigation/current-plan";
import { focusOf } from "../navigation/focus";
import type { ViewProps } from "../view";
import { branchesOf, stateRevealing, type Branch, type ChildrenOf, type MindMapState } from "./branches";
import { Label, showBranchMenu } from "./label";
import { MarkmapRenderer } from "./markmap-renderer";
import { branchSteps, draggableBranch, type MindMapContext } from "./moves";

interface MapProps extends ViewProps<MindMapState> {
  readonly childrenOf: ChildrenOf;
  readonly shown: MindMapState;
  readonly setFolding: (patch: Partial<MindMapState>) => void;
  /** With nothing selected, the map opens at the first of these that is visible. */
  readonly start: readonly PlanNode[];
  readonly renderer: RefObject<MarkmapRenderer | null>;
}

export function MindMap({ childrenOf, shown, setFolding, start, renderer, ...view }: MapProps): VNode {
  const { host, plan, state, setState } = view;
  const focus = focusOf(view);
  const svg = useRef<SVGSVGElement>(null);
  const activeId = `va-branch${useId()}`;
  const branches = useMemo(() => branchesOf(plan, childrenOf, focus, shown), [plan.version, focus, childrenOf, shown]);

  // The keyboard cursor can also be on a paging label ("40 more…"), which is not a note and so can't be selected.
  const selected = selectedIn(host, plan).at(-1);
  const [pagingKey, setPagingKey] = useState<string>();
  const current = branches.find(({ key }) => key === pagingKey) ?? branches.find(({ key }) => key === selected?.ref);
  const anchor = useRef<string | undefined>(undefined);
  const toggle = ({ key, open }: Branch): void => {
    anchor.current = key;
    setFolding({ folds: { ...shown.folds, [key]: !open } });
  };
  const turn = ({ parent, more }: Branch): void => {
    if (parent && more) setFolding({ pages: { ...shown.pages, [parent.key]: more.start } });
  };
  // Counts only the person's own moves, since an agent's changes must not unfold or pan the map.
  const [moves, countMove] = useReducer((count: number) => count + 1, 0);
  const map: MindMapContext = { ...view, onMoved: () => countMove(0) };
  const labelOf = (branch: Branch): VNode => (
    <Label map={map} branch={branch} activeId={branch === current ? activeId : undefined} onTurn={turn} />
  );

  useLayoutEffect(() => {
    const made = (renderer.current = new MarkmapRenderer(svg.current as SVGSVGElement, state.embedded ?? false));
    return () => made.destroy();
  }, [focus, state.query]);
  const drawn = useRef<Promise<void> | undefined>(undefined);
  useLayoutEffect(() => {
    drawn.current = renderer.current?.show(branches, labelOf, anchor.current);
    anchor.current = undefined;
  }, [branches]);
  useLayoutEffect(() => {
    if (renderer.current) renderer.current.onToggle = toggle;
    renderer.current?.label(labelOf);
  });
  // Unfolds the path to a node that was selected in another view, or moved into a folded one.
  useLayoutEffect(() => {
    setPagingKey(undefined);
    const isInside = selected && NODE.has(selected) && (!focus || selected.isWithin(focus));
    if (isInside && !state.embedded && !branches.some(({ node }) => node === selected)) {
      setFolding(stateRevealing(plan, childrenOf, selected, shown));
    }
  }, [selected, moves, focus, state.query]);
  useLayoutEffect(
    () => void drawn.current?.then(() => current && renderer.current?.reveal(current.key)),
    [current?.key, moves, focus, state.query],
  );
  useLayoutEffect(() => {
    const first = current ? undefined : start.find((node) => branches.some((branch) => branch.node === node));
    void drawn.current?.then(() => first && renderer.current?.reveal(first.ref, 0.3));
  }, [start]);
  useRevealAdded(view, (item) => {
    if (!NODE.has(item)) return true;
    const isDrawn = branches.some(({ node }) => node === item);
    if (isDrawn) void drawn.current?.then(() => renderer.current?.reveal(item.ref));
    else setFolding(stateRevealing(plan, childrenOf, item, shown));
    return isDrawn;
  });

  const goTo = ({ key, node, more }: Branch): void => {
    setPagingKey(more && key);
    if (!more) select(host, plan, node ?? plan.project);
  };
  const keysIn = (within: Element): KeyBindings => ({
    ...treeKeys(
      branches.filter(({ html }) => html === undefined),
      current,
      goTo,
      toggle,
    ),
    ...nodeKeys(host, plan, current?.node, within),
    ...(current && stepKeys(branchSteps(map, current, menuPositionInList(within)))),
    ...(current?.more && { Enter: () => turn(current) }),
    ...zoomKeys(
      (factor) => renderer.current?.rescale(factor),
      () => renderer.current?.fit(),
    ),
    ...(!state.embedded && {
      f: current?.node && (() => setState({ focus: current.key })),
      Escape: focus && (() => setState({ focus: undefined })),
    }),
  });
  return (
    <div
      ref={useDrag((target) => draggableBranch(map, target))}
      class="va-mind-frame"
      role="tree"
      aria-label="Mind map"
      aria-activedescendant={current && activeId}
      tabIndex={0}
      onKeyDown={onKeys(keysIn)}
      onContextMenu={onMenuKey((place) => current && !current.more && showBranchMenu(map, current, place))}
    >
      <svg key={`${focus?.ref} ${state.query}`} ref={svg} role="none" />
    </div>
  );
}
