import type { VNode } from "preact";
import { useCallback, useMemo, useRef } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { askForNode } from "../actions/node-dialogs";
import { EmptyState, IconButton } from "../controls/buttons";
import { Toolbar } from "../controls/toolbar";
import { useViewport } from "../controls/use-viewport";
import { ZOOM_STEP } from "../input/keys";
import { useUnhideAdded } from "../navigation/added";
import { FocusChip, focusOf } from "../navigation/focus";
import { nodesToOpenAt } from "../navigation/nodes-to-open-at";
import { matchesIn, NothingFound, SearchBox, searchPredicate, useFoldsDuringSearch } from "../navigation/search";
import type { ViewProps } from "../view";
import { levelsThatFit, stateRevealing, type ChildrenOf, type MindMapState } from "./branches";
import type { MarkmapRenderer } from "./markmap-renderer";
import { MindMap } from "./mind-map";

/** Limits on the labels in the deepest level: what fits a screen at normal size, and what markmap draws smoothly. */
const READABLE_LABELS = 32;
const MAX_LABELS = 175;
/** A lower limit while searching, since each keystroke draws a new map. */
const MAX_LABELS_IN_SEARCH = 50;
const LEVEL_WIDTH = 220;

export function MindMapView(props: ViewProps<MindMapState>): VNode {
  const { host, plan, state, setState } = props;
  const focus = focusOf(props);
  useUnhideAdded(props, NODE.has);
  const renderer = useRef<MarkmapRenderer>(null);
  const area = useRef<HTMLDivElement>(null);
  const { width } = useViewport(area);
  const matchesSearch = useMemo(() => searchPredicate(state.query), [state.query]);
  const search = useMemo(
    () => matchesSearch && matchesIn(focus ? [focus] : plan.roots, matchesSearch),
    [plan.version, focus, matchesSearch],
  );
  const childrenOf = useCallback<ChildrenOf>(
    (node) => {
      const all = node?.children ?? plan.roots;
      return search ? all.filter((child) => search.withAncestors.has(child)) : all;
    },
    [search],
  );
  const [folding, setFolding] = useFoldsDuringSearch<MindMapState>(state, setState, matchesSearch);
  // Decided once, so that an agent's changes don't fold or turn what the person is reading.
  const initialLevels = useMemo(() => {
    const levelsAcross = Math.max(1, Math.floor(width / LEVEL_WIDTH));
    return plan.nodeCount <= READABLE_LABELS
      ? Math.max(2, levelsAcross)
      : Math.min(levelsAcross, levelsThatFit(childrenOf, focus, READABLE_LABELS));
  }, [focus, width > 0, matchesSearch]);
  const start = useMemo(() => {
    const path = search ? [] : nodesToOpenAt(plan, focus, childrenOf(focus).slice(0, READABLE_LABELS));
    return { path, pages: path[0] && stateRevealing(plan, childrenOf, path[0], {}).pages };
  }, [focus, matchesSearch]);
  const maxLevels = levelsThatFit(childrenOf, focus, MAX_LABELS);
  const levels = Math.min(
    folding.levels ?? (search ? levelsThatFit(childrenOf, focus, MAX_LABELS_IN_SEARCH) : initialLevels),
    maxLevels,
  );
  const shown = useMemo(
    () => ({ levels, folds: folding.folds ?? {}, pages: { ...start.pages, ...folding.pages } }),
    [levels, folding.folds, folding.pages, start],
  );
  const showLevels = (wanted: number): void => {
    const isTooMuch = wanted > maxLevels && maxLevels < levelsThatFit(childrenOf, focus, Infinity);
    if (isTooMuch) host.notify("That is too much for one map. Unfold a branch, or focus on it from its menu.");
    else setFolding({ levels: Math.max(1, wanted), folds: {} });
  };

  return (
    <>
      <Toolbar {...props}>
        <FocusChip {...props} />
        <span class="va-spacer" />
        <SearchBox {...props} firstFound={() => [...(search?.found ?? [])][0]} />
        <span class="va-tools">
          <IconButton icon="chevrons-down-up" label="Fold a level" onClick={() => showLevels(levels - 1)} />
          <IconButton icon="chevrons-up-down" label="Unfold a level" onClick={() => showLevels(levels + 1)} />
          <IconButton icon="zoom-out" label="Zoom out" onClick={() => void renderer.current?.rescale(1 / ZOOM_STEP)} />
          <IconButton icon="zoom-in" label="Zoom in" onClick={() => void renderer.current?.rescale(ZOOM_STEP)} />
          <IconButton icon="maximize" label="Zoom to fit" onClick={() => void renderer.current?.fit()} />
        </span>
      </Toolbar>
      <div ref={area} class="va-mind-area">
        {search?.found.size === 0 ? (
          <NothingFound {...props} />
        ) : plan.nodeCount > 0 ? (
          width > 0 && <MindMap {...props} {...{ childrenOf, shown, setFolding, renderer }} start={start.path} />
        ) : (
          <EmptyState
            icon="brain-circuit"
            text="The mind map shows the plan at a glance. Start with a large part of the product."
            action={`Add the first ${plan.levels[0]}`}
            onAction={(within) => void askForNode(host, plan, within, {})}
          />
        )}
      </div>
    </>
  );
}
