import { priorityWords } from "../../domain/spellings";
import type { Status } from "../../domain/vocabulary";
import { readCheckbox } from "../outline/checkbox";
import { readHeadline, splitComment, type Headline } from "../outline/headline";
import type { OutlineItem } from "../outline/items";
import { columnStatus, markedStatus, statedStatus, statusInTitle } from "./markdown-status";

const ATTRIBUTE =
  /^[*_]{0,2}(status|priority|owner|assignee|estimated?|effort|due(?: date)?|deadline|dependencies|depends on|description|goal|notes?|files?|why|tags|labels|workload|steps|subtasks|default.?expanded|created|updated|id|type|size|points)[*_]{0,2}:[*_]{0,2}(.*)$/i;

/** A line such as `**Status**: Done`, which says something about the item above it. */
export const isAttribute = (content: string): boolean => ATTRIBUTE.test(content);

export interface PlanHeadline extends Headline {
  /** How many lines of the item's text are the rest of its title. */
  readonly wrappedLines: number;
  /** The status comes from words or marks, not from a checkbox. */
  readonly isGuessed: boolean;
}

/** An item's line as people write plans: wrapped at the margin, its status shown in many ways. */
export function planHeadline(item: OutlineItem): PlanHeadline {
  const own = readHeadline(item.line.content);
  if (Object.keys(own.fields).length > 0) return { ...own, wrappedLines: 0, isGuessed: false };
  const rest = item.line.kind === "bullet" ? restOfSentence(item) : [];
  const { text, comment } = splitComment([item.line.content, ...rest].join(" "));
  const headline = text === item.line.content ? own : readHeadline(text);
  const ranking = item.line.kind === "heading" ? /^\W*(high|medium|low) priority\W*$/i.exec(headline.title) : null;
  const marked = ranking ? "todo" : guessedStatus(item, headline);
  const priority = priorityWords.read(ranking?.[1] ?? attribute(item, "priority"));
  return {
    ...headline,
    lead: `${headline.lead} ${comment}`.trim(),
    box: marked ?? headline.box,
    fields: priority ? { priority: [priority], ...headline.fields } : headline.fields,
    // Braces in someone's own plan are more likely code than a misspelled field.
    unknown: headline.unknown.filter((part) => !headline.title.includes(part)),
    wrappedLines: rest.length,
    isGuessed: marked !== undefined && marked !== "todo",
  };
}

const WRAPPED_FROM = 60;
const MAX_WRAPPED_LINES = 3;

function restOfSentence(item: OutlineItem): string[] {
  const rest: string[] = [];
  let last = item.line;
  for (const line of item.text.slice(0, MAX_WRAPPED_LINES)) {
    const isWrapped = last.text.length >= WRAPPED_FROM && !/[.!?:][*)`]*$/.test(last.content.slice(-8));
    const isNext = line.kind === "text" && line.finalText === undefined && line.number === last.number + 1;
    if (!isWrapped || !isNext || !/^(?:[\p{Ll}\d(]|`(?!``))/u.test(line.content)) break;
    rest.push(line.content);
    last = line;
  }
  return rest;
}

function attribute({ text, children }: OutlineItem, name: string): string {
  const lines = [...text.slice(0, 8), ...children.slice(0, 8).map(({ line }) => line)];
  const found = lines.map(({ content }) => ATTRIBUTE.exec(content)).find((match) => match?.[1]?.toLowerCase() === name);
  return found?.[2] ?? "";
}

function guessedStatus(item: OutlineItem, { box, title }: Headline): Status | undefined {
  if (box === "todo" && markedStatus(title) === "cancelled") return "cancelled";
  if (box || isAttribute(item.line.content)) return undefined;
  const isHeading = item.line.kind === "heading";
  const status =
    statedStatus(attribute(item, "status")) ??
    statusInTitle(title) ??
    (isHeading ? columnStatus(title) : undefined) ??
    markedStatus(title);
  // In "✅ Checklist" the tick is decoration, so an unticked box below it wins.
  return status === "done" && containsEmptyBox(item) ? undefined : status;
}

function containsEmptyBox({ children }: OutlineItem): boolean {
  return children.some((child) => readCheckbox(child.line.content).box === "todo" || containsEmptyBox(child));
}
