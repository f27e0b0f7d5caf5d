import { isClosed, type Status } from "../../domain/vocabulary";
import { priorityWords, statusWords } from "../../notes/spellings";
import { readHeadline, type Headline } from "../outline/headline";
import type { Item } from "../outline/items";

const ATTRIBUTE =
  /^[*_]{0,2}(status|priority|owner|assignee|estimated?|effort|due(?: date)?|deadline|dependencies|depends on|description|goal|notes?|files?|why)[*_]{0,2}:[*_]{0,2}(.*)$/i;

/** A line such as `**Status**: Done`, which says something about the item above it. */
export const isAttribute = (content: string): boolean => ATTRIBUTE.test(content);

export interface PlanHeadline extends Headline {
  /** How many lines of the item's text are the rest of its title. */
  readonly wraps: number;
  /** The status comes from words or marks, not from a checkbox. */
  readonly isGuessed: boolean;
}

/** An item's line as people write plans: wrapped at the margin, its status shown in many ways. */
export function planHeadline(item: Item): PlanHeadline {
  const own = readHeadline(item.line.content);
  if (Object.keys(own.fields).length > 0) return { ...own, wraps: 0, isGuessed: false };
  const rest = item.line.kind === "bullet" ? restOfSentence(item) : [];
  const headline = rest.length > 0 ? readHeadline([item.line.content, ...rest].join(" ")) : own;
  const marked = headline.box || isAttribute(item.line.content) ? undefined : markedStatus(item, headline.title);
  const priority = priorityWords.read(attribute(item, "priority"));
  return {
    ...headline,
    box: headline.box ?? marked,
    fields: priority ? { priority: [priority], ...headline.fields } : headline.fields,
    // Braces in someone's own plan are more likely code than a misspelled field.
    unknown: headline.unknown.filter((part) => !headline.title.includes(part)),
    wraps: rest.length,
    isGuessed: marked !== undefined && marked !== "todo",
  };
}

const WRAPPED_FROM = 60;
const MOST_WRAPS = 3;

function restOfSentence(item: Item): string[] {
  const rest: string[] = [];
  let last = item.line;
  for (const line of item.text.slice(0, MOST_WRAPS)) {
    const isWrapped = last.text.length >= WRAPPED_FROM && !/[.!?:][*)`]*$/.test(last.content.slice(-8));
    const isNext = line.kind === "text" && line.settled === undefined && line.number === last.number + 1;
    if (!isWrapped || !isNext || !/^(?:[\p{Ll}\d(]|`(?!``))/u.test(line.content)) break;
    rest.push(line.content);
    last = line;
  }
  return rest;
}

function attribute({ text, children }: Item, name: string): string {
  const lines = [...text.slice(0, 8), ...children.slice(0, 8).map(({ line }) => line)];
  const found = lines.map(({ content }) => ATTRIBUTE.exec(content)).find((match) => match?.[1]?.toLowerCase() === name);
  return found?.[2] ?? "";
}

const MARKS: readonly [RegExp, Status][] = [
  [/^~~.*~~$/, "cancelled"],
  [/[✅✔✓☑]/u, "done"],
  [/[🚧🔄]/u, "in-progress"],
];

function markedStatus(item: Item, title: string): Status | undefined {
  const suffix = /(?:[([]|\s[-–—]\s)([^([]{1,20})$/.exec(title.slice(-30))?.[1] ?? "";
  const column = item.line.kind === "heading" ? (/^\W*(completed|finished)\b/i.exec(title)?.[1] ?? title) : "";
  const worded = [attribute(item, "status"), suffix, column].map(statusWords.read).find(Boolean);
  const status = worded ?? MARKS.find(([mark]) => mark.test(title))?.[1];
  // In "✅ Checklist" the tick is decoration. An empty box says more.
  return status && isClosed(status) && holdsEmptyBox(item) ? undefined : status;
}

function holdsEmptyBox({ children }: Item): boolean {
  return children.some((child) => child.line.content.startsWith("[ ]") || holdsEmptyBox(child));
}
