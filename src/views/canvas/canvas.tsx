import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { useDrag } from "../input/drag";
import type { Draggable } from "../input/drag-preview";
import { keyNameOf, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { useBackdrop, type BackdropProps } from "./backdrop";
import { Frame } from "./card";
import { placeAt, showCardMenu } from "./card-menu";
import { useCards } from "./drawn-cards";
import { overlaps } from "./geometry";
import { commonKeys } from "./keys";
import type { Box } from "./scene";
import { boxAround, toggleFold } from "./stage";

interface CanvasProps extends BackdropProps {
  readonly label: string;
  readonly keys: KeyBindings;
  readonly grab: (box: Box, element: HTMLElement) => Draggable | undefined;
  readonly onDoubleClick?: (box: Box) => void;
  /** What is not plain to see, shown while the canvas has the keyboard. */
  readonly hint: string;
  /** Shown in place of the scene, if it renders anything. */
  readonly cover: ComponentChildren;
  /** Drawn above the cards, in the scene's coordinates. */
  readonly children?: ComponentChildren;
}

export function Canvas(props: CanvasProps): VNode {
  const { stage, label, keys, menuFor, grab, onDoubleClick, hint, cover, children } = props;
  const { host, plan, scene, surface, selection, active } = stage;
  const { graph, drawn } = surface;
  const activeId = useId();
  const cards = useCards(stage, activeId);
  useBackdrop(props);
  const dragArea = useDrag((target) => {
    const found = boxAround(stage, target);
    const dragged = found && grab(found.box, found.element);
    return dragged && { ...dragged, panBy: (x, y) => graph?.panBy({ x, y }) };
  });
  useLayoutEffect(() => dragArea(surface.area.current), []);

  const onClick = (event: MouseEvent): void => {
    const { box } = boxAround(stage, event.target) ?? {};
    if (!box?.item) return;
    const { item } = box;
    const part = (event.target as Element).closest<HTMLElement>("[data-part]")?.dataset.part;
    const others = selection.filter((each) => each !== item);
    const isSelected = others.length < selection.length;
    if (part === "fold") return toggleFold(stage, box);
    if (stage.isGathering || event.shiftKey || event.ctrlKey || event.metaKey)
      return select(host, plan, ...others, ...(isSelected ? [] : [item]));
    select(host, plan, item);
    // A finger can't aim beside the title, so its first tap only selects.
    const isTap = (event as PointerEvent).pointerType === "touch";
    if (part === "title" && (isSelected || !isTap) && event.detail < 2) host.openNote(item.path, event);
  };
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const pointed = boxAround(stage, event.target)?.box;
    const box = pointed ?? active;
    if (!box) return;
    const place = pointed ? { ...placeAt(stage, box), x: event.clientX, y: event.clientY } : placeAt(stage, box);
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
    const { box, element } = boxAround(stage, event.target) ?? {};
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
          const { box } = boxAround(stage, target) ?? {};
          if (box && !stage.isGathering && !(target as Element).closest("[data-part=fold]")) onDoubleClick?.(box);
        }}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
        onMouseOver={onMouseOver}
      >
        {cards}
      </div>
      <div class="va-layer">{children}</div>
      {stage.isGathering ? (
        <p class="va-gathering">
          {selection.length} selected. Tap more, then hold one for the menu.
          <button type="button" onClick={() => stage.gather(false)}>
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
