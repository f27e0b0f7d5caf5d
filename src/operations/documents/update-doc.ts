import { hasDerivedTitle, lessonTitle } from "../../domain/lessons";
import { bodyOf } from "../../domain/note";
import { phrase } from "../../domain/phrase";
import { DOC, LESSON } from "../../domain/plan/item";
import { listOrNothing } from "../../domain/properties/value-types";
import { Refusal } from "../../domain/refusal";
import { renameNote } from "../../store/move-notes";
import { setLinks } from "../../store/references";
import { findScopes } from "../find-notes";
import { changesIn, field, requireText } from "../input";
import { lessonFiles, unmatchedFiles, unmatchedText } from "../lessons/lesson-files";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { lines } from "../text-format";
import { saved, savedText } from "./attach";
import { diagramBody } from "./create-diagram";
import { editText } from "./edit-text";
import { findText } from "./get-doc";

export const updateDoc = defineOperation({
  name: "update_doc",
  destructive: true,
  description: "Change a document, diagram, lesson or the project's text.",
  input: () => ({
    doc: field.line(),
    text: field.text("Replaces it; needs revision").optional(),
    revision: field.line().optional(),
    append: field.text().optional(),
    section: field.line("Edit only under this heading").optional(),
    title: field.line().optional(),
    attached_to: field.list().optional(),
    files: field.list().optional(),
    keywords: field.line().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, { ...input, node: input.doc }, async (change) => {
      const { plan } = change;
      const changes = changesIn(input, ["doc", "section"]);
      let item = findText(plan, input.doc);
      const isProjectText = item === plan.project && !input.title && !input.attached_to;
      if (!DOC.has(item) && !LESSON.has(item) && !isProjectText) {
        throw new Refusal("bad-input", phrase`${item} is a ${item.note.type}.`, {
          fix: "Use update_node, update_requirement or plan_release.",
        });
      }
      const lessonField = changes.find((name) => name === "files" || name === "keywords");
      if (lessonField && !LESSON.has(item))
        throw new Refusal("bad-input", phrase`"${lessonField}" is for lessons, and ${item} is a ${item.note.type}.`);
      const replacesLesson = LESSON.has(item) && input.text !== undefined;
      if (replacesLesson) requireText("text", `${input.text}${input.append ?? ""}`);
      // Otherwise the title would go on saying what has been corrected.
      const needsNewTitle = replacesLesson && (hasDerivedTitle(item.note) || bodyOf(item.note).trim() === "");
      const isWholeDiagram = item.note.type === "diagram" && input.text && !input.section;
      editText(change, item, { ...input, text: isWholeDiagram ? diagramBody(input.text ?? "") : input.text });
      if (input.attached_to) {
        const links = findScopes(plan, input.attached_to).map((node) => change.linkTo(node ?? plan.project));
        setLinks(change, item, LESSON.has(item) ? "applies_to" : "attached_to", links);
      }
      const files = input.files && lessonFiles(session, plan, input.files);
      if (files) change.set(item, { files: listOrNothing(files) });
      if (input.keywords !== undefined) change.set(item, { keywords: input.keywords || undefined });
      const title = input.title ?? (needsNewTitle ? lessonTitle(bodyOf(item.note)) : undefined);
      if (title !== undefined) item = await renameNote(change, item, title);
      // A former name would repeat what was corrected, too.
      if (needsNewTitle) change.set(item, { former_names: undefined });
      change.summary = `updated ${item.title}: ${changes.join(", ")}`;
      return { ...saved(session, item), unmatched: files && (await unmatchedFiles(session, plan, files)) };
    }),
  reply: (doc) => lines(savedText(doc), unmatchedText(doc.unmatched)),
});
