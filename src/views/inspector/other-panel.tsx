import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import { WORKFLOW } from "../../domain/plan/item";
import { Markdown } from "../content/markdown";
import { ActionButton } from "../controls/buttons";
import { Section } from "../controls/sections";
import type { ItemProps } from "../view";

/** The read-only panel for a workflow, which has a view of its own, or for a note that can't be read. */
export function OtherPanel({ host, item }: ItemProps): VNode {
  return (
    <>
      {WORKFLOW.has(item) && (
        <ActionButton label="Open the workflow" run={() => host.openView("workflow", { workflow: item.ref })} />
      )}
      <Section title="Text">
        <Markdown host={host} path={item.path} text={bodyOf(item.note)} />
      </Section>
    </>
  );
}
