import type { VNode } from "preact";
import { eventsOf } from "../../domain/life-cycle/log-events";
import { bodyOf } from "../../domain/note";
import { isUnfinished, tasksOf } from "../../domain/workflow/tasks";
import { readLog } from "../../notes/log";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import { tryOperation } from "../actions/run-operation";
import { Markdown } from "../content/markdown";
import type { WorkflowProps } from "../view";
import { outcomeOf } from "./outcome";
import { askForChanges, confirmFinish } from "./workflow-dialogs";

const TURN_MESSAGES = {
  product_management: "It is the product manager's turn",
  architecting: "It is the architect's turn",
  planning: "It is the planner's turn",
  implementing: "It is the coder's turn",
};

/** Whose turn it is, and what the person can do. */
export function NextStep(props: WorkflowProps): VNode | null {
  const { host, plan, workflow } = props;
  const { phase } = workflow.note;
  if (phase === "done") return null;
  if (phase === "completing") return <ApprovalStep {...props} />;
  const finish = (within: Element): unknown =>
    confirmFinish(host, plan, within, workflow, tasksOf(workflow).filter(isUnfinished).length);
  return (
    <div class="va-next-step">
      <div>
        <strong>{TURN_MESSAGES[phase]}</strong>
        <p>
          If none is at work, ask your agent to carry on with this workflow, or run <code>{runCommandFor(props)}</code>.
          COMMAND starts your agent: the manual's page on workflows has one for Claude Code.
        </p>
      </div>
      {phase === "implementing" && (
        <button type="button" onClick={({ currentTarget }) => finish(currentTarget)}>
          End implementation
        </button>
      )}
    </div>
  );
}

/** Names the workflow and the project only where the command needs that. */
function runCommandFor({ host, plan, workflow }: WorkflowProps): string {
  // An id may have been typed by hand, and this is pasted into a shell.
  const option = (name: string, id: string): string => ` --${name} ${/^\w[\w-]*$/.test(id) ? id : "NAME"}`;
  const hasOthers = plan.workflows.some((other) => other !== workflow && other.note.phase !== "done");
  const project = host.index.plans.length > 1 ? option("project", plan.project.id) : "";
  return `vault-architect workflow run${project}${hasOthers ? option("workflow", workflow.id) : ""} --agent-command COMMAND`;
}

function ApprovalStep({ host, plan, workflow }: WorkflowProps): VNode {
  const steps = eventsOf(readLog(bodyOf(workflow.note)), "workflow");
  const report = steps.findLast(({ step }) => step === "implementation_finished")?.text;
  const approve = (): unknown =>
    tryOperation(host, plan, advanceWorkflow, { workflow: workflow.ref, event: "approved" });
  return (
    <div class="va-next-step" data-status="in-review">
      <div>
        <strong>It is your turn</strong>
        <p>{outcomeOf(workflow)}</p>
        {report && <Markdown host={host} text={report} path={workflow.path} />}
      </div>
      <button type="button" onClick={({ currentTarget }) => void askForChanges(host, plan, currentTarget, workflow)}>
        Request changes
      </button>
      <button type="button" class="mod-cta" onClick={approve}>
        Approve
      </button>
    </div>
  );
}
