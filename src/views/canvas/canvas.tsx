import type { EventObject, EventObjectEdge } from "cytoscape";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { MenuEntry, MenuPlace } from "../host";
import { select } from "../kit/current-plan";
import { useDrag } from "../kit/drag";
import type { Dragged, Point } from "../kit/lifted";
import { nameOf, type Keys } from "../kit/keys";
import { Card, Frame, type CardProps } from "./card";
import { placeAt, showCardMenu } from "./card-menu";
import { drawLines } from "./draw-lines";
import { boundsOf, overlaps } from "./geometry";
import { commonKeys } from "./keys";
import { linesIn, type Box, type Line } from "./scene";
import { boxAround, takeKeyboard, toggleFold, type Stage } from "./stage";

/** Up to this many cards, those off the screen are in the ARIA tree too. */
const WHOLE_TREE = 400;

interface CanvasProps {
  readonly stage: Stage;
  readonly label: string;
  readonly keys: Keys;
  /** The view's own entries for a card's menu. */
  readonly menuFor: (box: Box, place: MenuPlace) => MenuEntry[];
  readonly grab: (box: Box, element: HTMLElement) => Dragged | undefined;
  readonly onDoubleClick?: (box: Box) => void;
  readonly onLine?: (line: Line, place: MenuPlace) => void;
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
  useLines(props);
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
    if (event.shiftKey || event.ctrlKey || event.metaKey)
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
    const action = keys[nameOf(event)] ?? commonKeys(stage)[nameOf(event)];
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
          if (box && !(target as Element).closest("[data-part=fold]")) onDoubleClick?.(box);
        }}
        onContextMenu={onContextMenu}
        onKeyDown={onKeyDown}
        onMouseOver={onMouseOver}
      >
        {cards}
      </div>
      <div class="va-layer">{children}</div>
      {!stage.state.embedded && <p class="va-canvas-hint">{hint}</p>}
      {cover}
    </div>
  );
}

/** Preact skips an element that it has seen before, so a card is drawn again only when something about it changes. */
function useCards({ plan, scene, surface, selection, active, readiness }: Stage, activeId: string): VNode<CardProps>[] {
  const { drawn, isFar } = surface;
  const known = useMemo(() => new WeakMap<Box, VNode<CardProps>>(), [scene]);
  if (!drawn) return [];
  const selected = new Set(selection);
  const cards: VNode<CardProps>[] = [];
  for (const box of scene.boxes) {
    const isVisible = overlaps(box, drawn);
    if (!box.item || (!isVisible && box !== active && scene.boxes.length > WHOLE_TREE)) continue;
    const detail = !isVisible ? "none" : isFar ? "title" : "all";
    const id = box === active ? activeId : undefined;
    const isSelected = selected.has(box.item);
    let card = known.get(box);
    if (card?.props.detail !== detail || card.props.id !== id || card.props.isSelected !== isSelected) {
      card = (
        <Card
          key={box.key}
          {...{ plan, box, detail, id, isSelected }}
          readiness={readiness?.(box)}
          hasPort={!!readiness}
        />
      );
      known.set(box, card);
    }
    cards.push(card);
  }
  return cards;
}

/** Keeps the graph's lines in step, and hears what cytoscape makes of the pointer between the cards. */
function useLines(props: CanvasProps): void {
  const { scene, surface, active } = props.stage;
  const { graph, drawn } = surface;
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const isLit = ({ look, from, to }: Line): boolean => look !== "branch" && (from === active || to === active);
    if (graph && drawn) drawLines(graph, linesIn(scene, drawn), isLit);
  }, [graph, scene, drawn, active]);

  useLayoutEffect(() => {
    let corner: Point;
    graph?.on("tapend", () => takeKeyboard(latest.current.stage));
    graph?.on("tap cxttap", ({ target, type, originalEvent }: EventObject) => {
      const { stage, onLine, menuFor } = latest.current;
      const place = { x: originalEvent.clientX, y: originalEvent.clientY, within: surface.area.current as Element };
      const line = (target as { scratch(): { line?: Line } }).scratch().line;
      if (line) onLine?.(line, place);
      else if (type === "tap") select(stage.host, stage.plan);
      else stage.host.showMenu(menuFor(stage.scene.root, place), place);
    });
    graph?.on("mouseover mouseout", "edge", ({ target, type }: EventObjectEdge) => {
      target.toggleClass("pointed", type === "mouseover");
      surface.area.current?.classList.toggle("is-on-line", type === "mouseover");
    });
    graph?.on("tapstart", ({ position }) => (corner = position));
    graph?.on("boxend", ({ position }) => {
      const { host, plan, scene, selection } = latest.current.stage;
      const area = boundsOf([corner, position]);
      const boxed = scene.boxes.flatMap((box) => (box.node && overlaps(box, area) ? box.node : []));
      select(host, plan, ...new Set([...selection, ...boxed]));
    });
  }, [graph]);
}
