import type { VNode } from "preact";
import type { Status } from "../../domain/vocabulary";
import { isOutstanding, researchFile, type Research } from "../../domain/workflow/research";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import { tryOperation } from "../actions/run-operation";
import { STATUS_STYLES } from "../content/status";
import { IconButton } from "../controls/buttons";
import { Icon } from "../controls/icons";
import type { WorkflowProps } from "../view";
import { Collapsible, FileText } from "./file-text";

const STATES: Record<Research["state"], { status: Status; label: string }> = {
  pending: { status: "in-progress", label: "Sent out" },
  done: { status: "done", label: "Done" },
  faulty: { status: "blocked", label: "No summary" },
  cancelled: { status: "cancelled", label: "Cancelled" },
};

export function ResearchCard({ task, ...props }: WorkflowProps & { task: Research }): VNode {
  const { host, plan, workflow } = props;
  const { name, state } = task;
  const { status, label } = STATES[state];
  const request = <FileText {...props} name={researchFile(name, "request.md")} />;
  const cancel = (): unknown =>
    tryOperation(host, plan, advanceWorkflow, { workflow: workflow.ref, event: "research_cancelled", text: name });
  return (
    <article class="va-research" data-status={status} aria-label={name}>
      <header>
        <span class="va-research-kind">{task.kind === "code" ? "Code" : "Web"}</span>
        <strong>{task.topic}</strong>
        <span class="va-status">
          <Icon name={STATUS_STYLES[status].icon} />
          {label}
        </span>
        {isOutstanding(task) && workflow.note.phase === "architecting" && (
          <IconButton icon="x" label="Cancel this research" onClick={cancel} />
        )}
      </header>
      {state === "done" && <FileText {...props} name={researchFile(name, "summary.md")} />}
      {isOutstanding(task) ? request : task.request && <Collapsible title="Questions">{request}</Collapsible>}
      {state === "done" && task.hasDetail && (
        <Collapsible title="Detail">
          <FileText {...props} name={researchFile(name, "detail.md")} />
        </Collapsible>
      )}
    </article>
  );
}
