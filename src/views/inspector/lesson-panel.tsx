import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Lesson } from "../../domain/plan/item";
import { updateDoc } from "../../operations/documents/update-doc";
import type { InputOf } from "../../operations/operation";
import { tryOperation } from "../actions/run-operation";
import type { ItemProps } from "../view";
import { LineField, ListField } from "./line-field";
import { Property } from "./properties";
import { TargetsSection } from "./targets-section";
import { TextSection } from "./text-section";

export function LessonPanel(props: ItemProps<Lesson>): VNode {
  const { host, plan, item } = props;
  const update = (changes: Partial<InputOf<typeof updateDoc>>): Promise<unknown> =>
    tryOperation(host, plan, updateDoc, { doc: item.ref, ...changes });
  return (
    <>
      <dl class="va-properties">
        <Property name="Files">
          <ListField
            {...props}
            label="Files"
            placeholder="None in particular"
            values={item.note.files}
            separator=";"
            save={(files) => update({ files })}
          />
        </Property>
        <Property name="Keywords">
          <LineField
            {...props}
            label="Keywords"
            value={item.note.keywords ?? ""}
            save={(keywords) => update({ keywords })}
          />
        </Property>
      </dl>
      <TextSection {...props} title="Lesson" text={bodyOf(item.note)} save={update} />
      <TargetsSection {...props} title="Applies to" save={(refs) => update({ attached_to: refs })} />
    </>
  );
}
