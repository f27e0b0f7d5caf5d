import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { roundOf } from "../../domain/workflow/files";
import { EVENTS, phaseAfter } from "../../domain/workflow/phases";
import { words } from "../../domain/spellings";
import { field } from "../input";
import { findAll } from "../find-notes";
import { defineOperation } from "../operation";
import { addNodes } from "./adopt-nodes";
import { enterPhase } from "./enter-phase";
import { EFFECTS } from "./event-effects";
import { changeWorkflow, workflowFields } from "./find-workflow";
import { isOrchestrated } from "./runs";
import { movedText, statusOf, statusText } from "./status";
import { filesOf } from "./workflow-files";

export const advanceWorkflow = defineOperation({
  name: "advance_workflow",
  destructive: true,
  description: "End a workflow's phase. Send approved or changes_requested only on the person's word.",
  input: () => ({
    event: field.word(words(EVENTS)),
    text: field.text("The brief, feedback, a remark, or the research's name").optional(),
    nodes: field.list("More nodes for plan_written").optional(),
    early: field.flag(),
    ...workflowFields(),
  }),
  run: (input, session) =>
    changeWorkflow(session, input, async (change, workflow) => {
      const { event, nodes = [] } = input;
      const { phase } = workflow.note;
      const next = phaseAfter(phase, event, roundOf(filesOf(change.plan, workflow)));
      const { role, isUnattended } = change.caller;
      const isPassedOn = role === "agent" && (phase === "completing" || input.early === true);
      if (isPassedOn && (isUnattended || (await isOrchestrated(session.store, workflow)))) {
        const what = phase === "completing" ? "approves it or asks for changes" : "ends it early";
        throw new Refusal("not-allowed", `This workflow runs unattended, and only the person ${what}.`, {
          fix: "Stop here.",
        });
      }
      if (nodes.length > 0 && event !== "plan_written")
        throw new Refusal("bad-input", '"nodes" goes only with plan_written.');
      addNodes(change, workflow, findAll(change.plan, NODE, nodes));
      const remark = EFFECTS[event](change, workflow, { ...input, text: input.text?.trim() || undefined });
      change.log(workflow, {
        type: "workflow",
        step: event,
        text: remark,
        isPassedOn: isPassedOn && phase === "completing",
      });
      if (next !== phase) enterPhase(session, change, workflow, next);
      change.summary = `recorded "${event.replace("_", " ")}" in ${workflow.title}`;
      return { ...(await statusOf(session, change.plan, workflow)), hasMoved: next !== phase };
    }),
  reply: (status) => (status.hasMoved ? movedText(status) : statusText(status)),
});
