import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Release } from "../../domain/plan/item";
import type { InputOf } from "../../operations/operation";
import { planRelease } from "../../operations/releases/plan-release";
import { progressOf } from "../../operations/releases/release-progress";
import { capitalised } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { ProgressBar } from "../content/status";
import { showPicker } from "../controls/picker";
import type { ItemProps } from "../view";
import { LineField } from "./line-field";
import { LinkSection } from "./link-section";
import { Property } from "./properties";
import { TextSection } from "./text-section";

export function ReleasePanel(props: ItemProps<Release>): VNode {
  const { host, plan, item } = props;
  const { note } = item;
  const { done, total } = progressOf(plan, item);
  const update = (changes: Partial<InputOf<typeof planRelease>>): Promise<unknown> =>
    tryOperation(host, plan, planRelease, { title: item.ref, ...changes });
  const addWork = async (within: Element): Promise<void> => {
    const others = plan.nodes.filter(({ release }) => release !== item);
    const node = await showPicker(within, `Add to ${item.title}`, others);
    if (node) await update({ nodes: [node.ref] });
  };
  return (
    <>
      <dl class="va-properties">
        <Property name="Status">
          <span class="va-value">
            {capitalised(note.status)} <ProgressBar done={done} total={total} />
          </span>
        </Property>
        <Property name="Date">
          <LineField
            {...props}
            label="Date"
            placeholder="YYYY-MM-DD"
            value={note.date ?? ""}
            save={(date) => update({ date })}
          />
        </Property>
      </dl>
      <TextSection
        {...props}
        title="Goal"
        text={bodyOf(note)}
        save={({ text, revision }) => update({ goal: text, revision })}
      />
      <LinkSection
        {...props}
        title="Work"
        items={plan.nodes.filter(({ ownRelease }) => ownRelease === item)}
        add={note.status === "planned" ? { label: "Add a node", run: addWork } : undefined}
      />
    </>
  );
}
