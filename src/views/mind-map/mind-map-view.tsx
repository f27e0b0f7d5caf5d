import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Empty, IconButton } from "../kit/controls";
import { FocusChip, focusOf } from "../kit/focus";
import { ZOOM_STEP } from "../kit/keys";
import { askForNode } from "../kit/node-dialogs";
import { Toolbar } from "../kit/toolbar";
import { useViewport } from "../kit/viewport";
import type { ViewProps } from "../view";
import { levelsWithin, type MindMapState } from "./branches";
import type { Drawing } from "./drawing";
import { MindMap } from "./map";

/** Labels in the last level: what a screen holds at normal size, and what markmap still draws smoothly. */
const READABLE = 32;
const MOST = 175;
const LEVEL_WIDTH = 220;

export function MindMapView(props: ViewProps<MindMapState>): VNode {
  const { host, plan, state, setState } = props;
  const focus = focusOf(props);
  const drawing = useRef<Drawing>(null);
  const area = useRef<HTMLDivElement>(null);
  const { width } = useViewport(area);
  // Decided once, so that an agent's additions don't fold what the person is reading.
  const fitting = useMemo(() => {
    const across = Math.max(1, Math.floor(width / LEVEL_WIDTH));
    return plan.nodeCount <= READABLE ? Math.max(2, across) : Math.min(across, levelsWithin(plan, focus, READABLE));
  }, [focus, width > 0]);
  const most = levelsWithin(plan, focus, MOST);
  const levels = Math.min(state.levels ?? fitting, most);
  const shown = { levels, folds: state.folds ?? {}, pages: state.pages ?? {} };
  const showLevels = (wanted: number): void => {
    const isTooMuch = wanted > most && most < levelsWithin(plan, focus, Infinity);
    if (isTooMuch) host.notify("That is too much for one map. Unfold a branch, or focus on it from its menu.");
    else setState({ levels: Math.max(1, wanted), folds: {} });
  };

  return (
    <>
      <Toolbar {...props}>
        <FocusChip {...props} />
        <span class="va-spacer" />
        <IconButton icon="chevrons-down-up" label="Fold a level" onClick={() => showLevels(levels - 1)} />
        <IconButton icon="chevrons-up-down" label="Unfold a level" onClick={() => showLevels(levels + 1)} />
        <IconButton icon="zoom-out" label="Zoom out" onClick={() => void drawing.current?.rescale(1 / ZOOM_STEP)} />
        <IconButton icon="zoom-in" label="Zoom in" onClick={() => void drawing.current?.rescale(ZOOM_STEP)} />
        <IconButton icon="maximize" label="Zoom to fit" onClick={() => void drawing.current?.fit()} />
      </Toolbar>
      <div ref={area} class="va-mind-area">
        {plan.nodeCount > 0 ? (
          width > 0 && <MindMap {...props} shown={shown} drawing={drawing} />
        ) : (
          <Empty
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
