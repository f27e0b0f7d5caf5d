import { Markmap } from "markmap-view";
import { render, type VNode } from "preact";
import type { Branch } from "./branches";

type Shape = NonNullable<Markmap["state"]["data"]>;

const DURATION = 200;
/** Below this scale the titles are hard to read. */
const MIN_SCALE = 0.8;
/** Pixels kept free to the right of a branch when it is unfolded. */
const ROOM_FOR_CHILDREN = 300;
const MARGIN = { left: 16, right: 16, top: 16, bottom: 16 };

/**
 * Draws branches with markmap, but without its `setData`, which redraws every node after a newly inserted one.
 * Here each node keeps its element. Preact draws the labels, so that a title is never parsed as HTML.
 */
export class MarkmapRenderer extends Markmap {
  onToggle: (branch: Branch) => void = () => {};
  private shapes = new Map<string, Shape>();
  private branches = new Map<number, Branch>();
  private lastId = 0;
  /** Resolves once the map has its initial position on the screen. */
  private placing: Promise<unknown> | undefined;

  constructor(
    private readonly element: SVGSVGElement,
    embedded: boolean,
  ) {
    super(element, {
      duration: 0,
      embedGlobalCSS: false,
      maxInitialScale: 1.1,
      maxWidth: 320,
      spacingHorizontal: 56,
      spacingVertical: 2,
      paddingX: 6,
      scrollForPan: true,
      // Inside a note, the wheel scrolls the note.
      pan: !embedded,
      color: ({ payload }) => String(payload?.color),
      lineWidth: ({ state }) => Math.max(1.25, 3 - state.depth * 0.5),
    });
    // d3's default `extent` throws if the map is closed, or moved to another window, during an animation.
    (this.zoom as { extent(measure: () => number[][]): unknown }).extent(() => [
      [0, 0],
      [element.clientWidth || 1, element.clientHeight || 1],
    ]);
  }

  /** `anchor` is the key of a branch that stays where it is on the screen. */
  async show(branches: readonly Branch[], labelOf: (branch: Branch) => VNode, anchor?: string): Promise<void> {
    const anchored = anchor === undefined ? undefined : this.shapes.get(anchor);
    const place = anchored && this.screenPositionOf(anchored);
    const before = this.shapes;
    [this.shapes, this.branches] = [new Map<string, Shape>(), new Map<number, Branch>()];
    this.state.data = this.shapeOf(branches[0] as Branch, before, 1);
    const drawn = this.renderData(anchored);
    this.label(labelOf);
    await drawn;
    if (!anchored || !place) return;
    const limit = anchored.payload?.fold ? Infinity : this.element.clientWidth - ROOM_FOR_CHILDREN;
    await this.putAt(anchored, Math.min(place.x, Math.max(0, limit)), place.y);
  }

  /** Redraws only the labels, which is enough for a change that moves nothing. */
  label(labelOf: (branch: Branch) => VNode): void {
    for (const slot of this.element.querySelectorAll<HTMLElement>("[data-slot]")) {
      const branch = this.branches.get(Number(slot.dataset.slot));
      if (branch) render(labelOf(branch), slot);
    }
  }

  /** Pans to a branch. `below` is the fraction of the frame's height to keep free below it. */
  async reveal(key: string, below = 0): Promise<void> {
    const bottom = MARGIN.bottom + below * this.element.clientHeight;
    await this.placing;
    const shape = this.shapes.get(key);
    if (shape && this.placing) await this.ensureVisible(shape, { ...MARGIN, bottom });
  }

  /** markmap also calls this when labels change size, such as when a hidden tab is first shown. */
  override async renderData(origin?: Shape): Promise<void> {
    await super.renderData(origin);
    const { data, rect } = this.state;
    const { clientWidth, clientHeight } = this.element;
    if (this.placing || !data || clientWidth === 0) return;
    const fits = Math.min(clientWidth / (rect.x2 - rect.x1), clientHeight / (rect.y2 - rect.y1)) >= MIN_SCALE;
    this.placing = fits ? this.fit() : this.putAt(data, MARGIN.left + data.state.rect.width / 2, clientHeight / 2);
    await this.placing;
    const reducesMotion = this.element.ownerDocument.defaultView?.matchMedia("(prefers-reduced-motion)").matches;
    this.options.duration = reducesMotion ? 0 : DURATION;
  }

  override toggleNode({ state }: Shape): Promise<void> {
    const branch = this.branches.get(state.id);
    if (branch) this.onToggle(branch);
    return Promise.resolve();
  }

  override destroy(): void {
    // Without data, a redraw that markmap has already scheduled does nothing.
    this.state.data = undefined;
    super.destroy();
  }

  private shapeOf(branch: Branch, before: ReadonlyMap<string, Shape>, depth: number): Shape {
    const { key, node, html, open, parent } = branch;
    const shape = before.get(key) ?? this.newShape(html);
    const color = node ? `var(--va-status-${node.status})` : parent ? "var(--text-faint)" : "var(--interactive-accent)";
    shape.payload = { fold: open === false ? 1 : 0, color };
    shape.state.depth = depth;
    // Only a shape with children gets the circle that unfolds it.
    if (open !== false) shape.children = branch.children.map((child) => this.shapeOf(child, before, depth + 1));
    else if (shape.children.length === 0) shape.children = [this.newShape("")];
    this.shapes.set(key, shape);
    this.branches.set(shape.state.id, branch);
    return shape;
  }

  private newShape(html: string | undefined): Shape {
    const id = ++this.lastId;
    const rect = { x: 0, y: 0, width: 0, height: 0 };
    return {
      content: html === undefined ? `<div data-slot="${id}"></div>` : `<div class="va-outline-item">${html}</div>`,
      children: [],
      state: { id, key: `${id}`, path: `${id}`, depth: 0, size: [0, 0], rect },
    };
  }

  private screenPositionOf(shape: Shape): { x: number; y: number } | undefined {
    const box = this.findElement(shape)?.g.querySelector("foreignObject")?.getBoundingClientRect();
    const frame = this.element.getBoundingClientRect();
    return box && { x: box.x + box.width / 2 - frame.x, y: box.y + box.height / 2 - frame.y };
  }

  /** Pans so that the middle of a label is at a point of the frame. */
  private putAt(shape: Shape, x: number, y: number): Promise<void> {
    return this.centerNode(shape, { left: 2 * x - this.element.clientWidth, top: 2 * y - this.element.clientHeight });
  }
}
