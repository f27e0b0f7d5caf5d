import { findOutstanding, researchFile, researchIn, researchName } from "../../domain/workflow/research";
import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { researchKindWords } from "./dispatch-research";
import { changeWorkflow, workflowFields } from "./find-workflow";
import { filesOf, writeFile } from "./workflow-files";

export const submitResearch = defineOperation({
  name: "submit_research",
  description: "As a researcher, hand in your findings.",
  input: () => ({
    kind: field.word(researchKindWords),
    topic: field.line(),
    summary: field.text("The answers, in brief"),
    detail: field.text("The evidence"),
    ...workflowFields(),
  }),
  run: (input, session) =>
    changeWorkflow(session, input, (change, workflow) => {
      const files = filesOf(change.plan, workflow);
      // Replies name a task by its folder, which begins with the kind.
      const asked = [`${input.kind}-${input.topic}`, input.topic].find((each) =>
        researchIn(files).some(({ name, kind }) => name === each && kind === input.kind),
      );
      const { name } = findOutstanding(files, asked ?? researchName(input.kind, input.topic));
      writeFile(change, workflow, researchFile(name, "summary.md"), requireText("summary", input.summary));
      writeFile(change, workflow, researchFile(name, "detail.md"), input.detail);
      writeFile(change, workflow, researchFile(name, "done"), "");
      change.log(workflow, { type: "workflow", step: "research_done", text: name });
      change.summary = `finished the research ${name}`;
      return { name };
    }),
  reply: ({ name }) => `Saved ${name}, and marked it done. The architect takes it from here.`,
});
