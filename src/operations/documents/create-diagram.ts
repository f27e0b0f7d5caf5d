import { Refusal } from "../../domain/refusal";
import { fenced } from "../../formats/note-text";
import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { attach, saved, savedText } from "./attach";

const DIAGRAM_TYPE =
  /^\s*(?:graph|flowchart|\w+Diagram|\w+Chart|C4\w+|\w+-beta|gantt|pie|journey|gitGraph|mindmap|timeline|kanban|block|packet|sankey|xychart|zenuml)\b/m;

export const createDiagram = defineOperation({
  name: "create_diagram",
  description: "Attach Mermaid source to a node, as a document.",
  input: () => ({ node: field.line(), title: field.line(), text: field.text(), pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, input, (change) =>
      saved(session, attach(change, "diagram", input.node, input.title, diagramBody(requireText("text", input.text)))),
    ),
  reply: savedText,
});

/** Bare Mermaid source gets its fence. Markdown that already holds a diagram or a canvas is kept as it is. */
export function diagramBody(text: string): string {
  if (/^ {0,3}(?:```+|~~~+)\s*mermaid|!\[\[[^\]\n]*\.canvas/m.test(text)) return text;
  if (!DIAGRAM_TYPE.test(text)) {
    throw new Refusal(
      "bad-input",
      'That is not Mermaid: it has to begin with a diagram type, such as "flowchart LR" or "sequenceDiagram".',
    );
  }
  return fenced(text.trim(), "mermaid");
}
