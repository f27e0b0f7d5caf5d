import { Refusal } from "../../domain/refusal";
import { words } from "../../domain/spellings";
import { wrongPhaseRefusal } from "../../domain/workflow/phases";
import { RESEARCH_KINDS, researchFile, researchName } from "../../domain/workflow/research";
import { field } from "../input";
import { defineOperation } from "../operation";
import { indented, lines, paragraphs, section } from "../text-format";
import { changeWorkflow, workflowFields } from "./find-workflow";
import { promptFileFor } from "./prompts/prompt";
import { statusOf } from "./status";
import { removeFile, writeFile } from "./workflow-files";

export const researchKindWords = words(RESEARCH_KINDS);

export const dispatchResearch = defineOperation({
  name: "dispatch_research",
  destructive: true,
  description: "As the architect, send a researcher into the code or onto the web.",
  input: () => ({
    kind: field.word(researchKindWords),
    topic: field.line("A slug: retry-logic"),
    questions: field.list(),
    context: field.text("Why you ask, and where to look").optional(),
    ...workflowFields(),
  }),
  run: (input, session) =>
    changeWorkflow(session, input, async (change, workflow) => {
      if (workflow.note.phase !== "architecting") throw wrongPhaseRefusal("Research", workflow.note.phase);
      const name = researchName(input.kind, input.topic);
      const questions = input.questions.filter(Boolean).map((question, at) => `${at + 1}. ${indented(question)}`);
      if (questions.length === 0) throw new Refusal("bad-input", '"questions" needs at least one question.');

      // The old answers go too, or a bare `done` would pass them off as answers to the new questions.
      for (const file of ["done", "cancelled.md", "summary.md", "detail.md"] as const) {
        removeFile(change, workflow, researchFile(name, file));
      }
      const request = paragraphs(section("Questions", questions.join("\n")), section("Context", input.context?.trim()));
      writeFile(change, workflow, researchFile(name, "request.md"), request);
      const context = { session, plan: change.plan, workflow, research: { ...input, name, request } };
      writeFile(change, workflow, researchFile(name, "prompt.md"), promptFileFor(context, `${input.kind}-researcher`));
      change.log(workflow, { type: "workflow", step: "research_dispatched", text: name });
      change.summary = `sent out the research ${name}`;
      const { research, isOrchestrated } = await statusOf(session, change.plan, workflow);
      return { ...research.find((task) => task.name === name)!, isOrchestrated };
    }),
  reply: ({ name, kind, promptFile, isOrchestrated }) =>
    lines(
      `Dispatched ${name}. Its prompt: ${promptFile}`,
      isOrchestrated
        ? "The orchestrator starts its researcher: start none yourself."
        : `Start the subagent vault-architect:${kind}-researcher, and tell it to read that file and follow it. ` +
            "If you can't start subagents, hand that to whoever started you, or follow the prompt yourself.",
      "Dispatch every other topic first, so that they run side by side. Then call await_research.",
    ),
});
