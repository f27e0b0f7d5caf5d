import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { levelBelow } from "../../domain/plan/node";
import { addNode } from "../../operations/hierarchy/add-node";
import { updateNode } from "../../operations/hierarchy/update-node";
import { runOperation } from "../actions/run-operation";
import { matcherFor } from "../canvas/filter";
import { NEW_KEY, type Opening } from "../canvas/shown-tree";
import { takeKeyboard, type Stage } from "../canvas/stage";
import { bringIntoView, fitsOnScreen } from "../canvas/viewpoint";
import { TitleEditor, type Ending } from "./title-editor";

/** The title that is being typed: a new node's at an opening, or a present one's by its key. */
export interface Typing {
  readonly opening?: Opening;
  readonly renamed?: string;
  /** What has been typed of it already. */
  readonly begun?: string;
}

interface TypedCardProps {
  readonly stage: Stage;
  readonly typing: Typing;
  /** Ends this typing, unless another has begun since. */
  readonly onDone: (next?: Typing) => void;
}

export function TypedCard({ stage, typing, onDone }: TypedCardProps): VNode | null {
  const { host, plan, scene, surface, outline } = stage;
  const box = scene.byKey.get(typing.renamed ?? NEW_KEY);
  // After the effects of the canvas itself, which may pan it.
  useLayoutEffect(() => {
    const { graph } = surface;
    queueMicrotask(
      () => box && graph && bringIntoView(graph, typing.opening && fitsOnScreen(graph, scene) ? scene.bounds : box),
    );
  }, [typing]);
  if (!box) return null;

  const parent = box.parent?.node;
  const previous = typing.opening?.after ? box.parent?.children[box.index - 1]?.node : undefined;
  const save = async (title: string): Promise<string> => {
    if (box.node) return (await runOperation(host, plan, updateNode, { node: box.node.ref, title })).id;
    const siblings = parent?.children ?? plan.roots;
    const before = previous && siblings[siblings.indexOf(previous) + 1];
    const input = { title, parent: parent?.ref, before: before?.ref, level: levelOfNew() };
    const { id } = await runOperation(host, plan, addNode, input);
    if (parent) outline.fold([parent], false);
    const added = plan.byRef(id);
    if (added && NODE.has(added) && matcherFor(stage.state)?.(added) === false)
      stage.setState({ query: "", filter: {} });
    return id;
  };
  const levelOfNew = (): string =>
    previous && plan.levels.includes(previous.level) ? previous.level : levelBelow(plan.levels, parent);
  const onEnd = (saved: string | undefined, { next, ahead }: Ending): void => {
    if (next === "elsewhere") return onDone();
    if (saved) host.selection.select(plan.folder, [saved]);
    takeKeyboard(stage);
    if (!saved || next === "tree") return onDone();
    const opening = next === "sibling" && box.parent ? { parent: box.parent.key, after: saved } : { parent: saved };
    onDone({ opening, begun: ahead });
  };
  const key = JSON.stringify(typing);
  return (
    <TitleEditor key={key} level={box.node?.level ?? levelOfNew()} begun={typing.begun} {...{ box, save, onEnd }} />
  );
}
