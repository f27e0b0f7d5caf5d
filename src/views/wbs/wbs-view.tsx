import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { stepEntries, stepKeys } from "../actions/reorder";
import { Canvas } from "../canvas/canvas";
import { useCanvasContext } from "../canvas/canvas-context";
import { CanvasToolbar } from "../canvas/canvas-toolbar";
import { EmptyCanvas } from "../canvas/empty-canvas";
import type { Box } from "../canvas/scene";
import { useVisibleTree, type CanvasState } from "../canvas/use-visible-tree";
import { IconButton } from "../controls/buttons";
import type { MenuEntry } from "../host";
import type { KeyBindings } from "../input/keys";
import { useLatest } from "../input/use-latest";
import type { ViewProps } from "../view";
import { EditedCard, type TitleEdit } from "./edited-card";
import { cardSteps, draggableCard } from "./moves";
import { layOutTree, type Direction } from "./tree-layout";

interface WbsState extends CanvasState {
  readonly direction: Direction;
}

export function WbsView(props: ViewProps<WbsState>): VNode {
  const { direction = "down" } = props.state;
  const [edit, setEdit] = useState<TitleEdit>();
  const tree = useVisibleTree(props, edit?.insertionPoint, direction);
  const scene = useMemo(() => layOutTree(tree.root, direction), [tree.root]);
  const canvas = useCanvasContext(props, tree, scene, direction);
  const latest = useLatest(canvas);
  const { active } = canvas;

  const add = (parent: Box, after?: Box): void => {
    canvas.viewport.anchorKey.current = (after ?? parent).key;
    setEdit({ insertionPoint: { parent: parent.key, after: after?.key } });
  };
  const addSibling = (box: Box): void => (box.parent ? add(box.parent, box) : add(box));
  const rename = (box: Box): void => box.node && setEdit({ renamed: box.key });

  const keysOn = (box: Box): KeyBindings => ({
    Tab: () => add(box),
    Enter: () => addSibling(box),
    F2: () => rename(box),
    ...stepKeys(cardSteps(canvas, box), box.isInRow),
  });
  const menuFor = (box: Box): MenuEntry[] => {
    const entries: (MenuEntry | undefined)[] = [
      { title: "Add child…", icon: "corner-down-right", section: "edit", run: () => add(box) },
      box.parent && { title: "Add sibling…", icon: "plus", section: "edit", run: () => addSibling(box) },
      box.node && { title: "Rename…", icon: "pencil", section: "edit", run: () => rename(box) },
      ...stepEntries(cardSteps(canvas, box), box.isInRow),
    ];
    return entries.filter((entry) => entry !== undefined);
  };
  return (
    <>
      <CanvasToolbar canvas={canvas}>
        <IconButton icon="plus" label="Add a node" onClick={() => add(active ?? scene.root)} />
        <IconButton
          icon={direction === "down" ? "arrow-right" : "arrow-down"}
          label={direction === "down" ? "Lay out left to right" : "Lay out top-down"}
          onClick={() => props.setState({ direction: direction === "down" ? "right" : "down" })}
        />
      </CanvasToolbar>
      <Canvas
        canvas={canvas}
        label="Work breakdown"
        keys={active ? keysOn(active) : { Enter: () => add(scene.root) }}
        menuFor={menuFor}
        findDraggable={(box, element) => draggableCard(latest, box, element)}
        onDoubleClick={rename}
        hint={
          active
            ? "Tab adds a child · Enter a sibling · F2 renames · Space folds"
            : "Select a card, or press Enter to add one"
        }
        cover={<EmptyCanvas canvas={canvas} onAdd={() => add(scene.root)} />}
      >
        {edit && (
          <EditedCard canvas={canvas} edit={edit} onDone={(next) => setEdit((now) => (now === edit ? next : now))} />
        )}
      </Canvas>
    </>
  );
}
