import { useMemo } from "preact/hooks";
import { isClosed } from "../../domain/life-cycle/status-traits";
import { NODE } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { lineCounter } from "../content/line-count";
import { useUnhideAdded } from "../navigation/added";
import type { DisplayOptions } from "../navigation/display-options";
import { focusOf } from "../navigation/focus";
import { useFoldsDuringSearch } from "../navigation/search";
import type { ViewProps } from "../view";
import { buildBoxTree, type InsertionPoint } from "./box-tree";
import { isShipped, matcherFor, type Filter } from "./filter";
import { initialFolds } from "./initial-folds";
import type { Anchor } from "./pan-zoom";
import type { Box } from "./scene";

type Folds = Readonly<Record<string, boolean>>;

export interface CanvasState extends DisplayOptions {
  readonly filter: Filter;
  /** The folds that the person set one by one. */
  readonly folds: Folds;
  /** The fold state of every other node, set by "Fold all" or "Unfold all". */
  readonly allFolded: boolean;
  readonly anchor: Anchor;
}

/** What a canvas shows of the plan, and the ways to change that. */
export interface VisibleTree {
  /** A new tree after each change of the plan or of what is shown. */
  readonly root: Box;
  readonly focus: PlanNode | undefined;
  readonly isFiltered: boolean;
  fold(nodes: readonly PlanNode[], folded: boolean): void;
  foldAll(folded: boolean): void;
}

/** `layoutKey` is anything else that the layout depends on. When it changes, the boxes are built again. */
export function useVisibleTree(
  props: ViewProps<CanvasState>,
  insertionPoint?: InsertionPoint,
  layoutKey?: unknown,
): VisibleTree {
  const { plan, state, setState } = props;
  const { query, filter, showsShipped, hidesDone } = state;
  const focus = focusOf(props);
  useUnhideAdded(props, NODE.has);
  const matches = useMemo(() => matcherFor(state), [query, filter]);
  const [folding, setFolding] = useFoldsDuringSearch<CanvasState>(state, setState, matches);
  // Each node's initial fold is decided once, so that nothing folds by itself as the plan grows.
  const initialFoldCache = useMemo(() => new Map<string, boolean>(), [focus]);

  const root = useMemo(() => {
    const includesShipped = showsShipped || query?.trim() || filter?.release?.length || (focus && isShipped(focus));
    const isHidden = (node: PlanNode): boolean =>
      hidesDone ? node !== focus && isClosed(node.status) : !includesShipped && isShipped(node);
    const startsFolded = initialFolds(focus?.unsortedChildren ?? plan.roots, isHidden);
    const isInitiallyFolded = (node: PlanNode, depth: number): boolean => {
      if (!initialFoldCache.has(node.ref)) initialFoldCache.set(node.ref, startsFolded(node, depth));
      return initialFoldCache.get(node.ref) === true;
    };
    const isFolded = (node: PlanNode, depth: number): boolean =>
      folding.folds?.[node.ref] ?? folding.allFolded ?? (!matches && isInitiallyFolded(node, depth));
    const titleLines = { leaf: lineCounter("medium"), parent: lineCounter("semibold") };
    return buildBoxTree(plan, focus, { isHidden, matches, isFolded, insertionPoint, titleLines });
  }, [
    plan.version,
    focus,
    matches,
    showsShipped,
    hidesDone,
    folding.folds,
    folding.allFolded,
    insertionPoint,
    layoutKey,
  ]);

  return {
    root,
    focus,
    isFiltered: matches !== undefined,
    fold: (nodes, folded) =>
      setFolding({ folds: { ...folding.folds, ...Object.fromEntries(nodes.map(({ ref }) => [ref, folded])) } }),
    foldAll: (folded) => setFolding({ folds: {}, allFolded: folded }),
  };
}
