export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Drop {
  /** Gets `data-drop` while the pointer is over it. */
  readonly element: Element;
  /** The value of `data-drop`; "into" if left out. A refused drop still runs, to say why. */
  readonly mark?: "into" | "before" | "after" | "refused";
  run(): unknown;
}

export interface Draggable {
  /** A copy of it follows the pointer. */
  readonly element: HTMLElement;
  /** What a release over `target` would do. */
  dropOn(target: Element, point: Point): Drop | undefined;
  /** For a canvas, which pans where other views scroll. */
  readonly panBy?: (x: number, y: number) => void;
  /** Called with the pointer's position on each move, and with undefined when the drag ends. */
  readonly onMove?: (point: Point | undefined) => void;
}

export interface DragPreview {
  moveTo(point: Point): void;
  drop(): Drop | undefined;
  clear(): void;
}

/** An element scrolls while the pointer is within this many pixels of its edge. */
const AUTO_SCROLL_MARGIN = 36;

/** Shows a copy of the element at the pointer, marks the drop target, and scrolls near the edges. */
export function showDragPreview(area: HTMLElement, draggable: Draggable, from: Point): DragPreview {
  const doc = area.ownerDocument;
  const win = doc.defaultView as Window;
  const view = area.closest(".va-view") ?? area;
  const origin = view.getBoundingClientRect();
  const box = draggable.element.getBoundingClientRect();
  const copy = draggable.element.cloneNode(true) as HTMLElement;
  copy.classList.add("va-drag-preview");
  copy.inert = true;
  copy.ariaHidden = "true";
  const place = { left: box.left - origin.left, top: box.top - origin.top, width: box.width, height: box.height };
  for (const [property, pixels] of Object.entries(place)) copy.style.setProperty(property, `${pixels}px`);
  view.append(copy);
  draggable.element.setAttribute("data-dragging", "");

  let point = from;
  let marked: Element | undefined;
  let frame = 0;
  const elementAtPointer = (): Element | undefined => {
    const target = doc.elementFromPoint(point.x, point.y);
    return target && area.contains(target) ? target : undefined;
  };
  const drop = (target = elementAtPointer()): Drop | undefined => target && draggable.dropOn(target, point);
  const draw = (): void => {
    const target = elementAtPointer();
    const { element, mark = "into" } = drop(target) ?? {};
    const hasScrolled = draggable.panBy ? panAtEdge(area, point, draggable.panBy) : scrollAtEdge(target, point);
    frame = hasScrolled ? win.requestAnimationFrame(draw) : 0;
    draggable.onMove?.(point);
    copy.style.setProperty("translate", `${point.x - from.x}px ${point.y - from.y}px`);
    if (element !== marked) marked?.removeAttribute("data-drop");
    (marked = element)?.setAttribute("data-drop", mark);
  };
  return {
    moveTo({ x, y }) {
      point = { x, y };
      frame ||= win.requestAnimationFrame(draw);
    },
    drop,
    clear() {
      win.cancelAnimationFrame(frame);
      copy.remove();
      draggable.onMove?.(undefined);
      marked?.removeAttribute("data-drop");
      draggable.element.removeAttribute("data-dragging");
    },
  };
}

function stepAtEdge(element: Element, { x, y }: Point): [number, number] {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const step = (at: number, low: number, high: number): number =>
    (Math.max(0, at - high + AUTO_SCROLL_MARGIN) - Math.max(0, low + AUTO_SCROLL_MARGIN - at)) / 2;
  return [step(x, left, right), step(y, top, bottom)];
}

/** Returns whether anything scrolled. */
function scrollAtEdge(target: Element | undefined, point: Point): boolean {
  const scroller = target?.closest(".va-scroller");
  if (!scroller) return false;
  const { scrollLeft, scrollTop } = scroller;
  scroller.scrollBy(...stepAtEdge(scroller, point));
  return scroller.scrollLeft !== scrollLeft || scroller.scrollTop !== scrollTop;
}

function panAtEdge(area: Element, point: Point, panBy: (x: number, y: number) => void): boolean {
  const [x, y] = stepAtEdge(area, point);
  // Further out, the pointer has left the canvas.
  const isAtEdge = (x !== 0 || y !== 0) && Math.max(Math.abs(x), Math.abs(y)) <= AUTO_SCROLL_MARGIN / 2;
  if (isAtEdge) panBy(-x, -y);
  return isAtEdge;
}
