import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import { WORKFLOW } from "../../domain/plan/item";
import { Action } from "../kit/controls";
import { Markdown } from "../kit/markdown";
import { Section } from "../kit/sections";
import type { Shown } from "../kit/shown";

/** A workflow, which has a view of its own, or a note that can't be read. Neither is edited here. */
export function OtherPanel({ host, item }: Shown): VNode {
  return (
    <>
      {WORKFLOW.has(item) && (
        <Action label="Open the workflow" run={() => host.openView("workflow", { workflow: item.ref })} />
      )}
      <Section title="Text">
        <Markdown host={host} path={item.path} text={bodyOf(item.note)} />
      </Section>
    </>
  );
}
