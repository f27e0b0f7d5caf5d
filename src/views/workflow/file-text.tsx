import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { textIn } from "../../domain/workflow/files";
import { filesOf, pathIn } from "../../operations/workflow/workflow-files";
import { Markdown } from "../content/markdown";
import type { WorkflowProps } from "../view";

/** One of the workflow's files, rendered. */
export function FileText({ host, plan, workflow, name }: WorkflowProps & { name: string }): VNode {
  const text = textIn(filesOf(plan, workflow), name) ?? "";
  return <Markdown host={host} text={text} path={pathIn(plan, workflow, name)} />;
}

/** Its content is rendered only while it is open. */
export function Collapsible({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="va-workflow-fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}
