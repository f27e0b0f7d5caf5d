import type { VNode } from "preact";
import { isUnderWay } from "../../domain/claims";
import { rootsOf, tasksOf } from "../../domain/workflow/tasks";
import { ProgressBar, StatusMark } from "../content/status";
import type { WorkflowProps } from "../view";

const MAX_LISTED = 12;

export function TaskList({ host, workflow }: WorkflowProps): VNode | null {
  const tasks = tasksOf(workflow);
  if (tasks.length === 0) return null;
  const open = tasks.filter(({ status }) => status !== "done");
  const listed = (tasks.length > MAX_LISTED ? open : tasks).slice(0, MAX_LISTED);
  const [root, other] = rootsOf(workflow);
  return (
    <section aria-label="Tasks">
      <h2>
        Tasks <ProgressBar done={tasks.length - open.length} total={tasks.length} />
      </h2>
      <div class="va-workflow-tasks">
        {listed.map(({ node, status }) => (
          <button
            key={node.path}
            type="button"
            data-status={status}
            onClick={(event) => host.openNote(node.path, event)}
          >
            <StatusMark status={status} />
            <span class="va-workflow-task">{node.title}</span>
            {isUnderWay(node) && <span class="va-status">{node.note.assignee}</span>}
          </button>
        ))}
        {tasks.length > listed.length && (
          <button type="button" onClick={() => host.openView("wbs", { focus: other ? undefined : root?.ref })}>
            {tasks.length - listed.length} more in the work breakdown
          </button>
        )}
      </div>
    </section>
  );
}
