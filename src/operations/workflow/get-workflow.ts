import { Refusal } from "../../domain/refusal";
import { textIn } from "../../domain/workflow/files";
import { field } from "../input";
import { defineOperation } from "../operation";
import { paragraphs } from "../text-format";
import { readWorkflow, workflowFields } from "./find-workflow";
import { promptFor } from "./prompts/prompt";
import { statusOf, statusText } from "./status";
import { filesOf } from "./workflow-files";

export const getWorkflow = defineOperation({
  name: "get_workflow",
  description: "A workflow's phase, research and current prompt.",
  readOnly: true,
  input: () => ({
    file: field.line("Read this file of its folder").optional(),
    page: field.page(),
    ...workflowFields(),
  }),
  run: (input, session) =>
    readWorkflow(session, input, async (plan, workflow) => {
      const status = await statusOf(session, plan, workflow);
      if (!input.file) {
        return { ...status, prompt: status.role && promptFor({ session, plan, workflow }, status.role) };
      }
      const files = filesOf(plan, workflow);
      const wanted = `/${input.file.replaceAll("\\", "/")}`;
      const names = [...files.keys()].sort();
      const [name, other] = names.filter((each) => wanted.endsWith(`/${each}`) || `/${each}`.endsWith(wanted));
      if (!name || other) throw new Refusal("bad-input", `"file" must be one of: ${names.join(", ")}.`);
      return { ...status, text: textIn(files, name) ?? `${name} ${files.get(name)?.unreadable ?? "is empty"}.` };
    }),
  reply: (result) =>
    "text" in result
      ? result.text
      : paragraphs(statusText(result), result.prompt && `The prompt of the ${result.role}:`, result.prompt),
});
