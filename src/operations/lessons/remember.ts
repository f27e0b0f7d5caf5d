import { listIncludes } from "../../domain/globs";
import { isGeneralLesson, lessonText, lessonTitle } from "../../domain/lessons";
import { LIMITS } from "../../domain/limits";
import { LESSON, type Lesson } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { listOrNothing } from "../../domain/properties/value-types";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { propertiesOf, setLinks } from "../../store/references";
import { findScope } from "../find-notes";
import { field, requireText } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { clip, lines } from "../text-format";
import { describeLesson, lessonScopeText, type LessonData } from "./describe-lesson";
import { lessonFiles, unmatchedFiles, unmatchedText } from "./lesson-files";
import { isSameText } from "./same-text";

export interface SavedLesson extends LessonData {
  /** `extended`: a lesson already said so, and now also applies to the given node or files. */
  readonly outcome: "created" | "known" | "got-keywords" | "extended";
}

export const remember = defineOperation({
  name: "remember",
  description: "Save a lesson or tip for later agents.",
  input: () => ({
    text: field.text(),
    keywords: field.line("About 10 other words for when it applies").optional(),
    files: field.list().optional(),
    node: field.line().optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    changePlan(session, input, async (change) => {
      const files = lessonFiles(session, change.plan, input.files ?? []);
      const lesson = saveLesson(change, { ...input, node: findScope(change.plan, input.node), files });
      return { ...lesson, unmatched: await unmatchedFiles(session, change.plan, files) };
    }),
  reply: (lesson) => lines(savedLessonText(lesson), unmatchedText(lesson.unmatched)),
});

interface NewLesson {
  readonly text: string;
  readonly node?: PlanNode;
  readonly files?: string[];
  readonly keywords?: string;
}

/** Makes a lesson, unless one already says so. */
export function saveLesson(change: PlanChange, { text: typed, node, files = [], keywords }: NewLesson): SavedLesson {
  const text = requireText("text", typed);
  if (text.length > LIMITS.lessonChars) {
    throw new Refusal("over-limit", `A lesson has at most ${LIMITS.lessonChars} characters.`, {
      fix: "Shorten it, or use create_doc.",
    });
  }
  change.summary = `remembered: ${clip(text, 120)}`;
  const known = change.plan.lessons.find((each) => !each.note.broken && isSameText(lessonText(each), text));
  if (known) {
    const getsKeywords = Boolean(keywords) && known.note.keywords === undefined;
    if (getsKeywords) change.set(known, { keywords });
    const outcome = extendScope(change, known, node, files) ? "extended" : getsKeywords ? "got-keywords" : "known";
    return { ...describeLesson(known), outcome };
  }
  const properties = {
    applies_to: node && change.linkTo(node),
    files: listOrNothing(files),
    keywords: keywords || undefined,
  };
  const lesson = change.create(LESSON, { type: "lesson", title: lessonTitle(text), properties, body: text });
  return { ...describeLesson(lesson), outcome: "created" };
}

/** Returns whether the lesson had to change to reach the node and the files. */
function extendScope(change: PlanChange, lesson: Lesson, node: PlanNode | undefined, files: string[]): boolean {
  if (isGeneralLesson(lesson)) return false;
  const { note, targets } = lesson;
  const newFiles = files.filter((file) => note.files.length === 0 || !listIncludes(note.files, [file]));
  if (newFiles.length > 0) change.set(lesson, { files: [...note.files, ...newFiles] });
  if (node && !targets.some((target) => node.isWithin(target)))
    setLinks(change, lesson, "applies_to", [...propertiesOf(note).list("applies_to"), change.linkTo(node)]);
  return lesson.note !== note;
}

export function savedLessonText(lesson: SavedLesson): string {
  const { id, outcome } = lesson;
  const scope = lessonScopeText(lesson);
  const lead = {
    created: `Saved the lesson ${id}, ${scope}.`,
    known: `The lesson ${id}, ${scope}, already says so. Nothing was added.`,
    "got-keywords": `The lesson ${id}, ${scope}, already says so. It now has your keywords.`,
    extended: `The lesson ${id} already says so. It is now ${scope}.`,
  }[outcome];
  return `${lead} update_doc corrects it, and delete_node removes it.`;
}
