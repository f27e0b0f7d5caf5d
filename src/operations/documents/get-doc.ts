import { bodyOf } from "../../domain/note";
import { ANY_NOTE, DOC, REQUIREMENT, type Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { problemsIn } from "../../domain/problems";
import { sectionsOf } from "../../notes/prose";
import { find, matchesFor } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { listProblems, problemsText } from "../problem-list";
import { requirementStatusText } from "../requirements/describe-requirement";
import { bullets, clip, label, paragraphs, truncate } from "../text-format";
import { saved } from "./attach";
import { findSection } from "./edit-text";

/** A longer text is given with a list of its sections. */
const LONG = 20_000;

export const getDoc = defineOperation({
  name: "get_doc",
  description: "Any note's text and revision.",
  readOnly: true,
  input: () => ({
    doc: field.line(),
    section: field.line("A heading").optional(),
    page: field.page(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    readPlan(session, { ...input, node: input.doc }, (plan) => {
      const item = findText(plan, input.doc);
      const body = bodyOf(item.note);
      const section = input.section ? findSection(body, input.section) : undefined;
      const text = body.slice(section?.start, section?.end).trim();
      return {
        ...saved(session, item),
        text,
        standing: REQUIREMENT.has(item) ? requirementStatusText(plan, item) : undefined,
        sections: truncate(text.length > LONG ? sectionsOf(text) : [], 100, ({ title }) => clip(title, 80)),
        problems: listProblems(session, problemsIn(plan, item)),
      };
    }),
  reply: (doc) =>
    paragraphs(
      `${label(doc)}, revision ${doc.revision}, in ${doc.file}`,
      doc.standing && `This requirement is ${doc.standing}.`,
      problemsText(doc.problems),
      doc.sections.total > 0 &&
        `It is long. These sections can be read on their own:\n${bullets(doc.sections, String)}`,
      doc.text || "It has no text.",
    ),
});

/** A document wins over another note of the same title. */
export function findText(plan: Plan, name: string): Item {
  return find<Item>(plan, matchesFor(plan, DOC, name).length > 0 ? DOC : ANY_NOTE, name);
}
