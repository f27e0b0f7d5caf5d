import { phrase } from "../../domain/phrase";
import { DOC } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { renameNote } from "../../store/move-notes";
import { setLinks } from "../../store/references";
import { changesIn, field } from "../input";
import { findScopes } from "../find-notes";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { saved, savedText } from "./attach";
import { diagramBody } from "./create-diagram";
import { editText } from "./edit-text";
import { findText } from "./get-doc";

export const updateDoc = defineOperation({
  name: "update_doc",
  destructive: true,
  description: "Change a document, a diagram or the project's description.",
  input: () => ({
    doc: field.line(),
    text: field.text("Replaces it; needs revision").optional(),
    revision: field.line().optional(),
    append: field.text().optional(),
    section: field.line("Edit only under this heading").optional(),
    title: field.line().optional(),
    attached_to: field.list().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.doc }, async (change) => {
      const { plan } = change;
      const changes = changesIn(input, ["doc", "section"]);
      let item = findText(plan, input.doc);
      const isProjectText = item === plan.project && !input.title && !input.attached_to;
      if (!DOC.has(item) && !isProjectText) {
        throw new Refusal("bad-input", phrase`${item} is a ${item.note.type}.`, {
          fix: "Use update_node, update_requirement or plan_release.",
        });
      }
      const isWholeDiagram = item.note.type === "diagram" && input.text && !input.section;
      editText(change, item, { ...input, text: isWholeDiagram ? diagramBody(input.text ?? "") : input.text });
      if (input.attached_to) {
        const links = findScopes(plan, input.attached_to).map((node) => change.linkTo(node ?? plan.project));
        setLinks(change, item, "attached_to", links);
      }
      if (input.title !== undefined) item = await renameNote(change, item, input.title);
      change.summary = `updated ${item.title}: ${changes.join(", ")}`;
      return saved(session, item);
    }),
  reply: savedText,
});
