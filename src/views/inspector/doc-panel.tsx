import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Doc } from "../../domain/plan/item";
import { canvasIn } from "../../operations/canvas/find-canvas";
import { updateDoc } from "../../operations/documents/update-doc";
import { tryOperation } from "../actions/run-operation";
import { askToApplyCanvas } from "../apply-canvas";
import type { ItemProps } from "../view";
import { TargetsSection } from "./targets-section";
import { TextSection } from "./text-section";

export function DocPanel(props: ItemProps<Doc>): VNode {
  const { host, plan, item } = props;
  const doc = item.ref;
  return (
    <>
      <TextSection
        {...props}
        title={item.note.type === "diagram" ? "Diagram" : "Text"}
        text={bodyOf(item.note)}
        save={(text) => tryOperation(host, plan, updateDoc, { doc, ...text })}
      />
      {canvasIn(item) && (
        <button
          type="button"
          onClick={({ currentTarget }) => void askToApplyCanvas(host, plan, currentTarget, { canvas: doc })}
        >
          Add the canvas to the plan…
        </button>
      )}
      <TargetsSection
        {...props}
        title="Attached to"
        save={(refs) => tryOperation(host, plan, updateDoc, { doc, attached_to: refs })}
      />
    </>
  );
}
