import { normalId } from "./ids";
import { isHeading, partsIn, partsOf, plain } from "./parts";
import type { SpecFile } from "./spec-source";

const NUMBER = String.raw`(?:[A-Za-z]{1,6}-?)?\d+[a-z]?`;
export const EPIC = new RegExp(
  String.raw`^\P{L}*(?:Epic|Épic[oa]?|史诗)\s*(${NUMBER}(?:\.\d+)?)(?![\w.]\d|\w)\s*([:：.—–-]?)\s*(.*)`,
  "iu",
);
export const STORY = new RegExp(
  String.raw`^\P{L}*(?:(?:User )?Story|Hist[oó]ria|故事)\s*(${NUMBER}(?:[.-]\d+[a-z]?)+)\s*[:：.—–-]?\s*(.*)`,
  "iu",
);

/** A story's file, or its key in the sprint status. */
export const STORY_SLUG = /^(?:story-)?((?:[a-z]{1,6})?\d+[a-z]?(?:[.-]\d{1,2}[a-z]?(?![a-z\d])){1,2})[.-]?(.*)/i;

export const storyId = (typed: string): string => normalId(typed).replaceAll("-", ".");

/** A story's title without its number. */
export const nameIn = (title: string): string => STORY.exec(title)?.[2] ?? title;

/** An id with a colon or dash after it, which a sentence about a story doesn't have. */
const LABEL = /^(?:\p{L}+ ){1,2}[\w.-]*\d[a-z]?(?:[:：]| [-–—] )/u;

/** In a file with no headings for its epics or stories, gives one to each line or list item that brings one in. */
export function withHeadings(file: SpecFile): SpecFile {
  const root = partsOf(file);
  const parts = partsIn(root);
  const isHeaded = (pattern: RegExp): boolean =>
    parts.some((part) => isHeading(part) && pattern.test(plain(part.text)));
  const [hasEpics, hasStories] = [isHeaded(EPIC), isHeaded(STORY)];
  const seen = new Set<string>();
  let [text, done, currentEpic] = [file.text.slice(0, -root.source.length), 0, ""];
  for (const part of parts.filter(({ parent }) => parent!.kind !== "item")) {
    const line = plain(part.text);
    const isTitle = !isHeading(part) && (part.kind === "item" || part.text.startsWith("**")) && LABEL.test(line);
    const epic = isHeading(part) || (isTitle && !hasEpics) ? EPIC.exec(line)?.[1] : undefined;
    currentEpic = epic ?? currentEpic;
    const story = hasStories ? undefined : STORY.exec(line)?.[1];
    const id = epic ?? (story?.startsWith(`${currentEpic}.`) ? story : undefined);
    if (!isTitle || !id || seen.has(id)) continue;
    seen.add(id);
    const bold = /^\*\*(.*?)\*\*/.exec(part.text)?.[1] ?? "";
    const title = LABEL.test(bold) && bold.replace(LABEL, "").trim() ? bold.replace(/:$/, "") : line;
    text += `${root.source.slice(done, part.start)}${epic ? "#####" : "######"} ${title}\n`;
    done = bold === line && part.kind === "line" ? part.bodyStart : part.start;
  }
  return seen.size > 0 ? { ...file, text: text + root.source.slice(done) } : file;
}
