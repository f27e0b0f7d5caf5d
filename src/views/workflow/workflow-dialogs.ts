import { bodyOf } from "../../domain/note";
import { WORKFLOW, type Workflow } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { descriptionIn } from "../../notes/log";
import { count } from "../../operations/text-format";
import { advanceWorkflow } from "../../operations/workflow/advance-workflow";
import { startWorkflow } from "../../operations/workflow/start-workflow";
import { runOperation } from "../actions/run-operation";
import { showForm } from "../controls/dialog";
import type { Host } from "../host";

export function askForWorkflow(host: Host, plan: Plan, within: Element, node?: PlanNode): Promise<boolean> {
  const open = node?.attached.filter(WORKFLOW.has).find(({ note }) => note.phase !== "done");
  return showForm(within, {
    title: "Start a workflow",
    text:
      "An architect researches and designs it, a planner turns that into tasks, and coders build them." +
      (node ? ` Its plan goes under ${node.title}, where other work goes on as before.` : "") +
      (open ? ` It already has the open workflow ${open.title}.` : ""),
    action: "Start",
    fields: {
      title: { label: "Title", value: node && `${node.title} design`, placeholder: "Such as: Payment retries" },
      request: { label: "What do you want?", value: node && descriptionIn(bodyOf(node.note)), multiline: true },
      first: {
        label: "Begin with",
        value: "architecture",
        options: [
          { value: "architecture", label: "The architecture" },
          { value: "brief", label: "A product brief" },
        ],
      },
    },
    async submit({ title, request, first }) {
      const input = { title, request, node: node?.ref, product_management: first === "brief" };
      const { id } = await runOperation(host, plan, startWorkflow, input);
      host.openView("workflow", { workflow: id });
    },
  });
}

export function askForChanges(host: Host, plan: Plan, within: Element, workflow: Workflow): Promise<boolean> {
  return showForm(within, {
    title: "Request changes",
    text: `${workflow.title} goes back to the architect. Finished work stays.`,
    action: "Send back",
    fields: { text: { label: "What should change?", multiline: true } },
    submit: ({ text }) =>
      runOperation(host, plan, advanceWorkflow, { workflow: workflow.ref, event: "changes_requested", text }),
  });
}

export function confirmFinish(
  host: Host,
  plan: Plan,
  within: Element,
  workflow: Workflow,
  unfinished: number,
): Promise<boolean> {
  return showForm(within, {
    title: "End the implementation",
    text: `You can then approve it or request changes.${unfinished > 0 ? ` ${count(unfinished, "task")} will stay unfinished.` : ""}`,
    action: "End",
    submit: () =>
      runOperation(host, plan, advanceWorkflow, { workflow: workflow.ref, event: "implementation_finished" }),
  });
}
