import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { attach, saved, savedText } from "./attach";

export const createDoc = defineOperation({
  name: "create_doc",
  description: "Attach a document to a node or the project, for all briefs below.",
  input: () => ({ node: field.line(), title: field.line(), text: field.text(), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, input, (change) => {
      requireText("text", input.text);
      return saved(session, attach(change, "doc", input.node, input.title, input.text));
    }),
  reply: savedText,
});
