import { useMemo } from "preact/hooks";
import { isClosed } from "../../domain/life-cycle/status-traits";
import type { PlanNode } from "../../domain/plan/node";
import type { DisplayOptions } from "../navigation/display-options";
import { focusOf } from "../navigation/focus";
import { useFoldsDuringSearch } from "../navigation/search";
import type { ViewProps } from "../view";
import { isShipped, matcherFor, type Filter } from "./filter";
import { firstFoldsFor } from "./first-folds";
import type { Box } from "./scene";
import { shownTree, type Opening } from "./shown-tree";
import type { Anchor } from "./viewpoint";

type Folds = Readonly<Record<string, boolean>>;

export interface CanvasState extends DisplayOptions {
  readonly filter: Filter;
  /** The folds that the person set one by one. */
  readonly folds: Folds;
  /** The rest, after "Fold all" or "Unfold all". */
  readonly allFolded: boolean;
  readonly anchor: Anchor;
}

/** What a canvas shows of the plan, and the ways to change that. */
export interface Outline {
  /** A new tree after each change of the plan or of what is shown. */
  readonly root: Box;
  readonly focus: PlanNode | undefined;
  readonly isFiltered: boolean;
  fold(nodes: readonly PlanNode[], folded: boolean): void;
  foldAll(folded: boolean): void;
}

/** `arrangement` is whatever else a layout of the tree depends on. */
export function useOutline(
  { plan, state, setState }: ViewProps<CanvasState>,
  opening?: Opening,
  arrangement?: unknown,
): Outline {
  const { query, filter, showsShipped, hidesDone } = state;
  const focus = focusOf({ plan, state });
  const matches = useMemo(() => matcherFor(state), [query, filter]);
  const [folding, setFolding] = useFoldsDuringSearch<CanvasState>(state, setState, matches);
  // Decided when a node is first shown, so that a growing plan folds nothing under the person's eyes.
  const firstFolds = useMemo(() => new Map<string, boolean>(), [focus]);

  const root = useMemo(() => {
    const isAskedFor = showsShipped || query?.trim() || filter?.release?.length || (focus && isShipped(focus));
    const isHidden = (node: PlanNode): boolean =>
      hidesDone && !matches ? node !== focus && isClosed(node.status) : !isAskedFor && isShipped(node);
    const startsFolded = firstFoldsFor(focus?.unsortedChildren ?? plan.roots, isHidden);
    const atFirst = (node: PlanNode, depth: number): boolean => {
      if (!firstFolds.has(node.ref)) firstFolds.set(node.ref, startsFolded(node, depth));
      return firstFolds.get(node.ref) === true;
    };
    const isFolded = (node: PlanNode, depth: number): boolean =>
      folding.folds?.[node.ref] ?? folding.allFolded ?? (!matches && atFirst(node, depth));
    return shownTree(plan, focus, { isHidden, matches, isFolded, opening });
  }, [plan.version, focus, matches, showsShipped, hidesDone, folding.folds, folding.allFolded, opening, arrangement]);

  return {
    root,
    focus,
    isFiltered: matches !== undefined,
    fold: (nodes, folded) =>
      setFolding({ folds: { ...folding.folds, ...Object.fromEntries(nodes.map(({ ref }) => [ref, folded])) } }),
    foldAll: (folded) => setFolding({ folds: {}, allFolded: folded }),
  };
}
