import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useDrag } from "../input/drag";
import type { Draggable } from "../input/drag-preview";
import { keyNameOf, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { useBackdrop, type BackdropProps } from "./backdrop";
import { Frame } from "./card";
import { menuPositionAt, showCardMenu } from "./card-menu";
import { useCards } from "./drawn-cards";
import { overlaps } from "./geometry";
import { commonKeys } from "./keys";
import type { Box } from "./scene";
import { boxContaining, toggleFold } from "./stage";

interface CanvasProps extends BackdropProps {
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
  const { stage, label, keys, menuFor, findDraggable, onDoubleClick, hint, cover, children } = props;
  const { host, plan, scene, surface, selection, active } = stage;
  const { graph, drawn } = surface;
  const activeId = useId();
  const cards = useCards(stage, activeId);
  useBackdrop(props);
  const dragArea = useDrag((target) => {
    const found = boxContaining(stage, target);
    const draggable = found && findDraggable(found.box, found.element);
    return draggable && { ...draggable, panBy: (x, y) => graph?.panBy({ x, y }) };
  });
  useLayoutEffect(() => dragArea(surface.area.current), []);

  const onClick = (event: MouseEvent): void => {
    const { box } = boxContaining(stage, event.target) ?? {};
    if (!box?.item) return;
    const { item } = box;
    const part = (event.target as Element).closest<HTMLElement>("[data-part]")?.dataset.part;
    const others = selection.filter((each) => each !== item);
    const isSelected = others.length < selection.length;
    if (part === "fold") return toggleFold(stage, box);
    if (stage.isMultiSelect || event.shiftKey || event.ctrlKey || event.metaKey)
      return select(host, plan, ...others, ...(isSelected ? [] : [item]));
    select(host, plan, item);
    // A finger is too imprecise to avoid the title, so the first tap only selects.
    const isTap = (event as PointerEvent).pointerType === "touch";
    if (part === "title" && (isSelected || !isTap) && event.detail < 2) host.openNote(item.path, event);
  };
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const clicked = boxContaining(stage, event.target)?.box;
    const box = clicked ?? active;
    if (!box) return;
    const place = clicked
      ? { ...menuPositionAt(stage, box), x: event.clientX, y: event.clientY }
      : menuPositionAt(stage, box);
    showCardMenu(stage, box, place, menuFor(box, place));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = keys[keyNameOf(event)] ?? commonKeys(stage)[keyNameOf(event)];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  const onMouseOver = (event: MouseEvent): void => {
    const { box, element } = boxContaining(stage, event.target) ?? {};
    const isTitle = (event.target as HTMLElement).dataset.part === "title";
    if (isTitle && box?.item && element && event.buttons === 0) host.previewNote?.(box.item.path, event, element);
  };
  return (
    <div class="va-canvas" ref={surface.area} data-embedded={stage.state.embedded} data-ignore-swipe>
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
          const { box } = boxContaining(stage, target) ?? {};
          if (box && !stage.isMultiSelect && !(target as Element).closest("[data-part=fold]")) onDoubleClick?.(box);
        }}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
        onMouseOver={onMouseOver}
      >
        {cards}
      </div>
      <div class="va-layer">{children}</div>
      {stage.isMultiSelect ? (
        <p class="va-multi-select-bar">
          {selection.length} selected. Tap more, then hold one for the menu.
          <button type="button" onClick={() => stage.setMultiSelect(false)}>
            Done
          </button>
        </p>
      ) : (
        !stage.state.embedded && <p class="va-canvas-hint">{hint}</p>
      )}
      {cover}
    </div>
  );
}
