import { confirmDelete } from "../actions/node-dialogs";
import type { Point } from "../input/drag-preview";
import { ARROWS, zoomKeys, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import { toggleFold, type CanvasContext } from "./canvas-context";
import { actionTargetAt, menuPositionAt } from "./card-menu";
import { bottomOf, centreOf, rightOf } from "./geometry";
import { fit, zoomBy } from "./pan-zoom";
import type { Box } from "./scene";

/** The key bindings that the work breakdown and the building blocks share. */
export function commonKeys(canvas: CanvasContext): KeyBindings {
  const { host, plan, scene, selection, active, viewport, tree, state, setState } = canvas;
  const focusOn = (box?: Box): KeyBindings[string] =>
    state.embedded ? undefined : () => setState({ focus: box?.node?.ref });
  const { graph } = viewport;
  const goTo = (box: Box | undefined, kept: typeof selection = []): void =>
    box?.item && select(host, plan, ...kept.filter((item) => item !== box.item), box.item);
  const remove = (box: Box): unknown => {
    const target = actionTargetAt(canvas, box, menuPositionAt(canvas, box));
    const { parent, index } = box;
    const next = parent?.children[index + 1] ?? parent?.children[index - 1] ?? parent;
    return target && confirmDelete(target).then((isDeleted) => isDeleted && goTo(next));
  };
  const selectAll = (): void => {
    const all = scene.boxes.filter((box) => box.node && !box.isContext);
    // The active card goes last, because the view scrolls to the last selected card.
    const last = active && all.includes(active) ? active : all[0];
    const refs = all
      .filter((box) => box !== last)
      .concat(last ?? [])
      .map(({ key }) => key);
    host.selection.select(plan.folder, refs);
  };
  const keys: KeyBindings = {
    Home: () => goTo(scene.boxes[0]),
    End: () => goTo(scene.boxes.at(-1)),
    "Mod+a": selectAll,
    Escape: selection.length > 0 ? () => select(host, plan) : tree.focus && focusOn(),
    ...(graph &&
      zoomKeys(
        (factor) => zoomBy(graph, factor),
        () => fit(graph, scene),
      )),
    " ": active && (() => toggleFold(canvas, active)),
    f: active && focusOn(active),
    o: active && (() => active.item && host.openNote(active.item.path)),
    Delete: active && (() => remove(active)),
    Backspace: active && (() => remove(active)),
  };
  for (const [arrow, direction] of Object.entries(ARROWS)) {
    const next = (): Box | undefined => (active ? neighbour(scene.boxes, active, direction) : scene.boxes[0]);
    keys[arrow] = () => goTo(next());
    keys[`Shift+${arrow}`] = () => goTo(next(), selection);
  }
  return keys;
}

/** The nearest card in a direction. A parent or child counts as straight ahead, wherever the layout put it. */
function neighbour(boxes: readonly Box[], from: Box, direction: Point): Box | undefined {
  let best: Box | undefined;
  let lowestCost = Infinity;
  const gapTo = (box: Box): Point => ({
    x: Math.max(box.x - rightOf(from), from.x - rightOf(box)),
    y: Math.max(box.y - bottomOf(from), from.y - bottomOf(box)),
  });
  for (const box of boxes) {
    const [gap, centre, origin] = [gapTo(box), centreOf(box), centreOf(from)];
    const offset = { x: centre.x - origin.x, y: centre.y - origin.y };
    const [ahead, beside, drift] = direction.x ? [gap.x, gap.y, offset.y] : [gap.y, gap.x, offset.x];
    if (ahead < 0 || offset.x * direction.x + offset.y * direction.y <= 0) continue;
    const isParentOrChild = box === from.parent || box === from.children[0];
    const cost = isParentOrChild ? ahead - 1 : ahead + 4 * Math.max(0, beside) + Math.abs(drift) / 100;
    if (cost < lowestCost) [best, lowestCost] = [box, cost];
  }
  return best;
}
