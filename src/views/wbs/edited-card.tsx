import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { levelBelow } from "../../domain/plan/node";
import { addNode } from "../../operations/hierarchy/add-node";
import { updateNode } from "../../operations/hierarchy/update-node";
import { runOperation } from "../actions/run-operation";
import { NEW_KEY, type InsertionPoint } from "../canvas/box-tree";
import { focusCanvas, type CanvasContext } from "../canvas/canvas-context";
import { bringIntoView, fitsOnScreen } from "../canvas/pan-zoom";
import { unhide } from "../navigation/added";
import { TitleEditor, type EditEnd } from "./title-editor";

/** A title being edited: a new node's at `insertionPoint`, or that of the existing box with the key `renamed`. */
export interface TitleEdit {
  readonly insertionPoint?: InsertionPoint;
  readonly renamed?: string;
  /** Keys that were pressed before the field appeared. */
  readonly typedAhead?: readonly string[];
}

interface EditedCardProps {
  readonly canvas: CanvasContext;
  readonly edit: TitleEdit;
  /** Ends this edit and starts `next`, unless another edit has begun since. */
  readonly onDone: (next?: TitleEdit) => void;
}

export function EditedCard({ canvas, edit, onDone }: EditedCardProps): VNode | null {
  const { host, plan, scene, viewport, tree } = canvas;
  const box = scene.byKey.get(edit.renamed ?? NEW_KEY);
  // In a microtask, so that it runs after the canvas's own effects, which may pan too.
  useLayoutEffect(() => {
    const { graph } = viewport;
    queueMicrotask(
      () =>
        box && graph && bringIntoView(graph, edit.insertionPoint && fitsOnScreen(graph, scene) ? scene.bounds : box),
    );
  }, [edit]);
  if (!box) return null;

  const parent = box.parent?.node;
  const previous = edit.insertionPoint?.after ? box.parent?.children[box.index - 1]?.node : undefined;
  const save = async (title: string): Promise<string> => {
    if (box.node) return (await runOperation(host, plan, updateNode, { node: box.node.ref, title })).id;
    const siblings = parent?.children ?? plan.roots;
    const before = previous && siblings[siblings.indexOf(previous) + 1];
    const input = { title, parent: parent?.ref, before: before?.ref, level: levelOfNew() };
    const { id } = await runOperation(host, plan, addNode, input);
    if (parent) tree.fold([parent], false);
    const added = plan.byRef(id);
    if (added) unhide(canvas, added);
    return id;
  };
  const levelOfNew = (): string =>
    previous && plan.levels.includes(previous.level) ? previous.level : levelBelow(plan.levels, parent);
  const onEnd = (saved: string | undefined, { next, typedAhead }: EditEnd): void => {
    if (next === "elsewhere") return onDone();
    if (saved) host.selection.select(plan.folder, [saved]);
    focusCanvas(canvas);
    if (!saved || next === "tree") return onDone();
    const insertionPoint =
      next === "sibling" && box.parent ? { parent: box.parent.key, after: saved } : { parent: saved };
    onDone({ insertionPoint, typedAhead });
  };
  const key = JSON.stringify(edit);
  return (
    <TitleEditor
      key={key}
      level={box.node?.level ?? levelOfNew()}
      typedAhead={edit.typedAhead}
      {...{ box, save, onEnd }}
    />
  );
}
