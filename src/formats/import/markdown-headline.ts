import { isClosed, type Status } from "../../domain/vocabulary";
import { priorityWords, statusWords } from "../../notes/spellings";
import { readHeadline, type Headline } from "../outline/headline";
import type { Item } from "../outline/items";
import type { Remark } from "../sketch";

const ATTRIBUTE =
  /^[*_]{0,2}(status|priority|owner|assignee|estimated?|effort|due(?: date)?|deadline|dependencies|depends on|description|goal|notes?|files?|why)[*_]{0,2}:[*_]{0,2}(.*)$/i;

/** A line such as `**Status**: Done`, which says something about the item above it. */
export const isAttribute = (content: string): boolean => ATTRIBUTE.test(content);

/** An item's line as people write plans: wrapped at the margin, its status shown in many ways. */
export function planHeadline(item: Item, remarks: Remark[]): Headline {
  const own = readHeadline(item.line.content);
  if (Object.keys(own.fields).length > 0) return own;
  const headline = item.line.kind === "bullet" ? readHeadline(unwrap(item)) : own;
  const marked = headline.box || isAttribute(item.line.content) ? undefined : markedStatus(item, headline.title);
  if (marked && marked !== "todo") {
    remarks.push({
      what: `Read as ${marked}, by its words or marks`,
      item: `line ${item.line.number}: ${headline.title}`,
    });
  }
  const priority = priorityWords.read(attribute(item, "priority"));
  return {
    ...headline,
    box: headline.box ?? marked,
    fields: priority ? { priority: [priority], ...headline.fields } : headline.fields,
    // Braces in someone's own plan are more likely code than a misspelled field.
    unknown: headline.unknown.filter((part) => !headline.title.includes(part)),
  };
}

const WRAPPED_FROM = 60;
const MOST_WRAPS = 3;

/** Takes the rest of a sentence that was wrapped onto the next lines out of the description. */
function unwrap(item: Item): string {
  let { content, text: last } = item.line;
  let taken = 0;
  for (const line of item.text.slice(0, MOST_WRAPS)) {
    const isWrapped = last.length >= WRAPPED_FROM && !/[.!?:][*)`]*$/.test(content.slice(-8));
    const isNext = line.kind === "text" && line.settled === undefined && line.number === item.line.number + taken + 1;
    if (!isWrapped || !isNext || !/^(?:[\p{Ll}\d(]|`(?!``))/u.test(line.content)) break;
    content += ` ${line.content}`;
    last = line.text;
    taken++;
  }
  item.text = item.text.slice(taken);
  return content;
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
