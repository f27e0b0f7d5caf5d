import { globsOf, listCovers, listsMayOverlap } from "./globs";
import { bodyOf, type Note } from "./note";
import { LESSON, type Lesson } from "./plan/item";
import type { PlanNode } from "./plan/node";
import { byPath } from "./plan/order";
import type { Plan } from "./plan/plan";

const MAX_TITLE_CHARS = 70;

/** A title for a lesson that was given none: its first sentence, or as many words of that as fit. */
export function lessonTitle(text: string): string {
  const sentence = /^(?:\b(?:e\.g|i\.e|vs|etc)\.|(?!\.(?:\s|$)).)*/.exec(text.trim().slice(0, 4 * MAX_TITLE_CHARS))![0];
  const title = (sentence || text).replace(/\s+/g, " ").trim();
  if (title.length <= MAX_TITLE_CHARS) return title;
  const start = title.slice(0, MAX_TITLE_CHARS).replace(/[\ud800-\udbff]$/, "");
  return `${start.replace(/^(.{30,}?)[,;:]? \S*$/, "$1")}…`;
}

/** Whether the title only repeats the start of the text, as one from `lessonTitle` does. */
export function hasDerivedTitle(note: Note): boolean {
  return bodyOf(note).replace(/\s+/g, " ").trim().startsWith(note.title.replace(/…$/, ""));
}

/** All that a lesson says. A hand-written one may have part of it, or all of it, in its title. */
export function lessonText({ note }: Lesson): string {
  const body = bodyOf(note).trim();
  return hasDerivedTitle(note) ? body : [note.title, body].filter(Boolean).join(": ");
}

/** A lesson for the whole project that names no files. */
export function isGeneralLesson({ projectWide, note }: Lesson): boolean {
  return projectWide && note.files.length === 0;
}

/**
 * The lessons about a source file, given from the code's root: those whose `files` cover it, and then those without
 * `files` that are on a node whose own `files` cover it. General lessons are not about any one file.
 */
export function lessonsForFile(plan: Plan, file: string): Lesson[] {
  const isOnOwner = ({ note, targets }: Lesson): boolean =>
    note.files.length === 0 && targets.some((node) => listCovers(node.note.files, file));
  return [...plan.lessons.filter(({ note }) => listCovers(note.files, file)), ...plan.lessons.filter(isOnOwner)];
}

/**
 * The lessons for work on a node, most specific first: those on it, those about its files, those on its ancestors, and
 * the general ones. Without a node, only the general ones.
 */
export function lessonsForNode(plan: Plan, node: PlanNode | undefined): Lesson[] {
  const general = plan.lessons.filter(isGeneralLesson);
  if (!node) return general;
  const files = globsOf(node);
  const mayOverlap = ({ note }: Lesson): boolean => listsMayOverlap(note.files, files);
  const on = ({ attached }: PlanNode): Lesson[] => attached.filter(LESSON.has).sort(byPath);
  const aboutFiles =
    files.length > 0 ? plan.lessons.filter((each) => each.note.files.length > 0 && mayOverlap(each)) : [];
  return [...new Set([...on(node), ...aboutFiles, ...node.ancestors.flatMap(on).filter(mayOverlap), ...general])];
}
