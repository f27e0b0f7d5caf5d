import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useDrag } from "../input/drag";
import type { Draggable } from "../input/drag-preview";
import { keyNameOf, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { boxContaining, toggleFold } from "./canvas-context";
import { Frame } from "./card";
import { menuPositionAt, showCardMenu } from "./card-menu";
import { overlaps } from "./geometry";
import { commonKeys } from "./keys";
import type { Box } from "./scene";
import { useCards } from "./use-cards";
import { useGraphEvents, type GraphEventProps } from "./use-graph-events";

interface CanvasProps extends GraphEventProps {
  readonly label: string;
  readonly keys: KeyBindings;
  readonly findDraggable: (box: Box, element: HTMLElement) => Draggable | undefined;
  readonly onDoubleClick?: (box: Box) => void;
  /** A tip on keys and gestures, shown while the canvas has the keyboard focus. */
  readonly hint: string;
  /** Covers the scene when there is nothing to show. */
  readonly cover: ComponentChildren;
  /** Drawn above the cards, in the scene's coordinates. */
  readonly children?: ComponentChildren;
}

export function Canvas(props: CanvasProps): VNode {
  const { canvas, label, keys, menuFor, findDraggable, onDoubleClick, hint, cover, children } = props;
  const { host, plan, scene, viewport, selection, active } = canvas;
  const { graph, drawn } = viewport;
  const activeId = useId();
  const cards = useCards(canvas, activeId);
  useGraphEvents(props);
  const dragArea = useDrag((target) => {
    const found = boxContaining(canvas, target);
    const draggable = found && findDraggable(found.box, found.element);
    return draggable && { ...draggable, panBy: (x, y) => graph?.panBy({ x, y }) };
  });
  useLayoutEffect(() => dragArea(viewport.area.current), []);

  const onClick = (event: MouseEvent): void => {
    const { box } = boxContaining(canvas, event.target) ?? {};
    if (!box?.item) return;
    const { item } = box;
    const part = (event.target as Element).closest<HTMLElement>("[data-part]")?.dataset.part;
    const others = selection.filter((each) => each !== item);
    const isSelected = others.length < selection.length;
    if (part === "fold") return toggleFold(canvas, box);
    if (canvas.isMultiSelect || event.shiftKey || event.ctrlKey || event.metaKey)
      return select(host, plan, ...others, ...(isSelected ? [] : [item]));
    select(host, plan, item);
    // A finger is too imprecise to avoid the title, so the first tap only selects.
    const isTap = (event as PointerEvent).pointerType === "touch";
    if (part === "title" && (isSelected || !isTap) && event.detail < 2) host.openNote(item.path, event);
  };
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const clicked = boxContaining(canvas, event.target)?.box;
    const box = clicked ?? active;
    if (!box) return;
    const place = clicked
      ? { ...menuPositionAt(canvas, box), x: event.clientX, y: event.clientY }
      : menuPositionAt(canvas, box);
    showCardMenu(canvas, box, place, menuFor(box, place));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = keys[keyNameOf(event)] ?? commonKeys(canvas)[keyNameOf(event)];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  const onMouseOver = (event: MouseEvent): void => {
    const { box, element } = boxContaining(canvas, event.target) ?? {};
    const isTitle = (event.target as HTMLElement).dataset.part === "title";
    if (isTitle && box?.item && element && event.buttons === 0) host.previewNote?.(box.item.path, event, element);
  };
  return (
    <div class="va-canvas" ref={viewport.area} data-embedded={canvas.state.embedded} data-ignore-swipe>
      <div class="va-layer">
        {drawn &&
          scene.boxes
            .map((box) => box.frame && overlaps(box.frame, drawn) && <Frame key={box.key} box={box} />)
            .filter(Boolean)}
      </div>
      <div class="va-backdrop">
        <div class="va-graph" />
      </div>
      <div
        class="va-layer"
        role="tree"
        tabIndex={0}
        aria-label={label}
        aria-multiselectable
        aria-activedescendant={active && activeId}
        onClick={onClick}
        onDblClick={({ target }) => {
          const { box } = boxContaining(canvas, target) ?? {};
          if (box && !canvas.isMultiSelect && !(target as Element).closest("[data-part=fold]")) onDoubleClick?.(box);
        }}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
        onMouseOver={onMouseOver}
      >
        {cards}
      </div>
      <div class="va-layer">{children}</div>
      {canvas.isMultiSelect ? (
        <p class="va-multi-select-bar">
          {selection.length} selected. Tap more, then hold one for the menu.
          <button type="button" onClick={() => canvas.setMultiSelect(false)}>
            Done
          </button>
        </p>
      ) : (
        !canvas.state.embedded && <p class="va-canvas-hint">{hint}</p>
      )}
      {cover}
    </div>
  );
}
