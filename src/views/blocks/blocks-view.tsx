import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ActionTarget } from "../actions/action-target";
import { askForNode, pickDependency, rename } from "../actions/node-dialogs";
import { askToApplyCanvas } from "../apply-canvas";
import { Canvas } from "../canvas/canvas";
import { CanvasToolbar } from "../canvas/canvas-toolbar";
import { placeAt, subjectAt } from "../canvas/card-menu";
import { bottomOf, centreOf } from "../canvas/geometry";
import { NothingShown } from "../canvas/nothing-shown";
import { useOutline, type CanvasState } from "../canvas/outline";
import type { Box, Line } from "../canvas/scene";
import { boxAround, useStage } from "../canvas/stage";
import { pointInScene } from "../canvas/viewpoint";
import { IconButton, menuPlaceOf } from "../controls/buttons";
import type { MenuEntry, MenuPlace } from "../host";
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
  const outline = useOutline(props);
  const scene = useMemo(() => layOutBlocks(outline.root), [outline.root]);
  const stage = { ...useStage(props, outline, scene), readiness: readinessOf(plan) };
  const latest = useLatest(stage);
  const [drawing, setDrawing] = useState<{ from: Box; to: Point }>();
  const { graph } = stage.surface;
  const next = firstReady(plan);

  const grab = (from: Box, element: HTMLElement): Draggable | undefined => {
    const on = from.node;
    return (
      on && {
        element,
        onMove: (point) => setDrawing(point && graph && { from, to: pointInScene(graph, point) }),
        dropOn(below) {
          const target = boxAround(latest(), below);
          const node = target?.box.node;
          return node && node !== on
            ? { element: target.element, run: () => addArrow(stage, { node, on }) }
            : undefined;
        },
      }
    );
  };
  const keysOn = (box: Box): KeyBindings => {
    const withSubject = (act: (subject: ActionTarget) => unknown) => () => {
      const subject = subjectAt(stage, box, placeAt(stage, box));
      return subject && act(subject);
    };
    return {
      F2: withSubject(rename),
      Enter: withSubject(({ node }) => host.openNote(node.path)),
      d: withSubject(pickDependency),
      D: withSubject(({ node, place }) => pickArrowToRemove(stage, node, place)),
    };
  };
  const menuFor = ({ node }: Box, place: MenuPlace): MenuEntry[] => {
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
        run: () => pickArrowToRemove(stage, node, place),
      },
    ];
    return entries.filter((entry) => entry !== undefined);
  };
  const fromCanvas: MenuEntry = {
    title: "Add from a canvas…",
    icon: "blocks",
    section: "export",
    run: () => askToApplyCanvas(host, plan, placeAt(stage, scene.root).within, { parent: outline.focus }),
  };
  return (
    <>
      <CanvasToolbar
        stage={stage}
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
            void askForNode(host, plan, menuPlaceOf(event).within, { parent: (stage.active ?? scene.root).node })
          }
        />
      </CanvasToolbar>
      <Canvas
        stage={stage}
        label="Building blocks"
        keys={stage.active ? keysOn(stage.active) : {}}
        menuFor={menuFor}
        grab={grab}
        hint="Drag from a card to the work that waits for it · Click an arrow to remove it"
        onLine={(line, place) => showArrowMenu(stage, line as Line & Arrow, place)}
        cover={<NothingShown stage={stage} onAdd={(within) => void askForNode(host, plan, within, {})} />}
      >
        {drawing && <NewArrow {...drawing} />}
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
