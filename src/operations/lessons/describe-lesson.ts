import { lessonText } from "../../domain/lessons";
import type { Named } from "../../domain/phrase";
import type { Lesson } from "../../domain/plan/item";
import { named } from "../find-notes";
import { bullets, clip, excerpt, inline, section, truncate, type Truncated } from "../text-format";

export interface LessonData extends Named {
  readonly text: string;
  readonly files: readonly string[];
  readonly nodes: Truncated<Named>;
  readonly projectWide: boolean;
}

export function describeLesson(lesson: Lesson): LessonData {
  const { note, targets, projectWide } = lesson;
  return {
    ...named(lesson),
    text: lessonText(lesson),
    files: note.files,
    nodes: truncate(targets, 3, named),
    projectWide,
  };
}

/** Such as "on Cart (n-1) for src/cart/**". */
export function lessonScopeText({ nodes, files, projectWide }: LessonData): string {
  const parts = [nodes.total > 0 && `on ${inline(nodes)}`, files.length > 0 && `for ${clip(files.join(", "), 200)}`];
  return parts.filter(Boolean).join(" ") || (projectWide ? "for the whole project" : "on nothing");
}

/** One line: the text, cut to `maxChars`, with the id by which to correct it. */
function lessonLine({ id, text, files }: LessonData, maxChars = 500): string {
  const scope = files.length > 0 ? `, for ${clip(files.join(", "), 80)}` : "";
  return `${excerpt(text, maxChars, `get_doc(doc: "${id}")`)} (${id}${scope})`;
}

/** A list within `maxChars`, which says how to find those that are left out. */
export function lessonsText(lessons: Truncated<LessonData>, maxChars: number): string {
  return bullets(lessons, (lesson) => lessonLine(lesson), 'search_project(type: "lesson")', maxChars);
}

export function lessonsSection(lessons: Truncated<LessonData>, maxChars: number): string {
  return section("Lessons, which bind nothing", lessonsText(lessons, maxChars));
}
