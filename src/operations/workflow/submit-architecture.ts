import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { advanceWorkflow } from "./advance-workflow";
import { workflowFields } from "./find-workflow";
import { movedText } from "./status";

export const submitArchitecture = defineOperation({
  name: "submit_architecture",
  destructive: true,
  description: "As the architect, hand in what will be built, with what, and why.",
  input: () => ({ text: field.text(), ...workflowFields() }),
  run: async (input, session) =>
    advanceWorkflow.run({ ...input, event: "architecture_written", text: requireText("text", input.text) }, session),
  reply: movedText,
});
