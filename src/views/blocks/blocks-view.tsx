import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ActionTarget } from "../actions/action-target";
import { askForNode, pickDependency, rename } from "../actions/node-dialogs";
import { askToApplyCanvas } from "../apply-canvas";
import { Canvas } from "../canvas/canvas";
import { boxContaining, useCanvasContext } from "../canvas/canvas-context";
import { CanvasToolbar } from "../canvas/canvas-toolbar";
import { actionTargetAt, menuPositionAt } from "../canvas/card-menu";
import { EmptyCanvas } from "../canvas/empty-canvas";
import { bottomOf, centreOf } from "../canvas/geometry";
import { pointInScene } from "../canvas/pan-zoom";
import type { Box, Line } from "../canvas/scene";
import { useVisibleTree, type CanvasState } from "../canvas/use-visible-tree";
import { IconButton, menuPositionOf } from "../controls/buttons";
import type { MenuEntry, MenuPosition } from "../host";
import type { Draggable, Point } from "../input/drag-preview";
import type { KeyBindings } from "../input/keys";
import { useLatest } from "../input/use-latest";
import { select } from "../navigation/current-plan";
import type { ViewProps } from "../view";
import { addArrow, pickArrowToRemove, showArrowMenu } from "./arrow-edits";
import type { Arrow } from "./arrows";
import { layOutBlocks } from "./block-layout";
import { firstReady, readinessOf } from "./readiness";

export function BlocksView(props: ViewProps<CanvasState>): VNode {
  const { host, plan } = props;
  const tree = useVisibleTree(props);
  const scene = useMemo(() => layOutBlocks(tree.root), [tree.root]);
  const canvas = { ...useCanvasContext(props, tree, scene), readiness: readinessOf(plan) };
  const latest = useLatest(canvas);
  const [newArrow, setNewArrow] = useState<{ from: Box; to: Point }>();
  const { graph } = canvas.viewport;
  const next = firstReady(plan);

  const findDraggable = (from: Box, element: HTMLElement): Draggable | undefined => {
    const on = from.node;
    return (
      on && {
        element,
        onMove: (point) => setNewArrow(point && graph && { from, to: pointInScene(graph, point) }),
        dropOn(below) {
          const target = boxContaining(latest(), below);
          const node = target?.box.node;
          return node && node !== on
            ? { element: target.element, run: () => addArrow(canvas, { node, on }) }
            : undefined;
        },
      }
    );
  };
  const keysOn = (box: Box): KeyBindings => {
    const withTarget = (act: (target: ActionTarget) => unknown) => () => {
      const target = actionTargetAt(canvas, box, menuPositionAt(canvas, box));
      return target && act(target);
    };
    return {
      F2: withTarget(rename),
      Enter: withTarget(({ node }) => host.openNote(node.path)),
      d: withTarget(pickDependency),
      D: withTarget(({ node, place }) => pickArrowToRemove(canvas, node, place)),
    };
  };
  const menuFor = ({ node }: Box, place: MenuPosition): MenuEntry[] => {
    const entries: (MenuEntry | undefined)[] = [
      {
        title: "Add child…",
        icon: "corner-down-right",
        section: "edit",
        run: () => askForNode(host, plan, place.within, { parent: node }),
      },
      node?.dependsOn[0] && {
        title: "Remove dependency…",
        icon: "unlink",
        section: "set",
        run: () => pickArrowToRemove(canvas, node, place),
      },
    ];
    return entries.filter((entry) => entry !== undefined);
  };
  const fromCanvas: MenuEntry = {
    title: "Add from a canvas…",
    icon: "blocks",
    section: "export",
    run: () => askToApplyCanvas(host, plan, menuPositionAt(canvas, scene.root).within, { parent: tree.focus }),
  };
  return (
    <>
      <CanvasToolbar
        canvas={canvas}
        entries={[fromCanvas]}
        status={
          next && (
            <button type="button" class="va-next-task" onClick={() => select(host, plan, next)}>
              <span>Next: {next.title}</span>
            </button>
          )
        }
      >
        <IconButton
          icon="plus"
          label="Add a node"
          onClick={(event) =>
            void askForNode(host, plan, menuPositionOf(event).within, { parent: (canvas.active ?? scene.root).node })
          }
        />
      </CanvasToolbar>
      <Canvas
        canvas={canvas}
        label="Building blocks"
        keys={canvas.active ? keysOn(canvas.active) : {}}
        menuFor={menuFor}
        findDraggable={findDraggable}
        hint="Drag from a card to the work that waits for it · Click an arrow to remove it"
        onLine={(line, place) => showArrowMenu(canvas, line as Line & Arrow, place)}
        cover={<EmptyCanvas canvas={canvas} onAdd={(within) => void askForNode(host, plan, within, {})} />}
      >
        {newArrow && <NewArrow {...newArrow} />}
      </Canvas>
    </>
  );
}

function NewArrow({ from, to }: { from: Box; to: Point }): VNode {
  const [x, y] = [centreOf(from).x, bottomOf(from)];
  return (
    <svg class="va-new-arrow" aria-hidden="true">
      <path d={`M${x},${y} C${x},${y + 50} ${to.x},${to.y - 50} ${to.x},${to.y} m-5,-8 l5,8 l5,-8`} />
    </svg>
  );
}
