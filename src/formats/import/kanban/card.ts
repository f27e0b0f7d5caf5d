import { nameOf } from "../../../domain/paths";
import { priorityWords } from "../../../domain/spellings";
import type { Priority, Status } from "../../../domain/vocabulary";
import { paragraphs, type OtherField } from "../../note-text";
import { readCheckbox } from "../../outline/checkbox";
import { splitBold, splitComment } from "../../outline/headline";

export interface Card {
  readonly title: string;
  readonly text: string;
  readonly box?: Status;
  readonly blockId?: string;
  readonly tags: string[];
  readonly priority?: Priority;
  readonly fields: OtherField[];
}

/** What starts a date and a time on this board: `@` and `@@`, unless its settings say otherwise. */
export interface Triggers {
  readonly date: string;
  readonly time: string;
}

/** The marks of the Tasks plugin, which the Kanban plugin reads too. */
const DATE_MARKS = { "📅": "Due", "⏳": "Scheduled", "🛫": "Start", "➕": "Created", "✅": "Done", "❌": "Cancelled" };
const PRIORITY_MARKS: Record<string, Priority> = { "🔺": "P1", "⏫": "P1", "🔼": "P2", "🔽": "P3", "⏬": "P3" };

/** Obsidian takes no number for a tag, so `#12` is none. */
const TAG = String.raw`#(?!\d+(?:\s|$))[\p{L}\p{N}_][\p{L}\p{M}\p{N}_/-]*`;
const TAGS = new RegExp(String.raw`(?:^|\s)${TAG}`, "gu");
const ONE_TAG = new RegExp(`^${TAG}$`, "u");
const CODE = /```[^]*?```|`[^`\n]*`/g;
const WIKILINK = /!?\[\[([^[\]|]+)(?:\|([^[\]]+))?\]\]/g;
const MARKDOWN_LINK = /!?\[([^[\]]+)\]\([^()\s]+\)/g;
const ARCHIVE_DATE = /^\d{4}-\d\d-\d\d \d\d:\d\d | \d{4}-\d\d-\d\d \d\d:\d\d$/;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A card's first line is its title, less its dates, tags and marks. */
export function readCard(markdown: string, triggers: Triggers, isArchived: boolean): Card {
  const { box, text } = readCheckbox(markdown);
  const [first = "", ...rest] = text.trim().split("\n");
  const fields: OtherField[] = [];
  const { text: visible, comment } = splitComment(first);
  let line = visible;
  const take = (name: string, pattern: RegExp): string | undefined => {
    const found = pattern.exec(line);
    if (!found) return undefined;
    line = `${line.slice(0, found.index).trimEnd()} ${line.slice(found.index + found[0].length).trimStart()}`.trim();
    const value = (found[1] ?? found[0]).trim();
    if (name) fields.push([name, value]);
    return value;
  };
  const blockId = take("Block id", /\s\^([a-z\d-]+)\s*$/i);
  if (isArchived) take("Archived", ARCHIVE_DATE);
  take("Time", new RegExp(String.raw`${escaped(triggers.time)}\{([^{}]+)\}`));
  take("Date", new RegExp(String.raw`${escaped(triggers.date)}(?:\{|\[\[)([^{}[\]]+)(?:\}|\]\])`));
  for (const [mark, name] of Object.entries(DATE_MARKS))
    take(name, new RegExp(`${mark}\uFE0F? ?(\\d{4}-\\d\\d-\\d\\d)`));
  const mark = take("", /([🔺⏫🔼🔽⏬])\uFE0F?/u);
  const stated = take("Priority", /[[(]priority:: *([^\])]+)[\])]/i);

  const tags = [...text.replace(CODE, " ").matchAll(TAGS)].map(([tag]) => tag.trim().slice(1));
  const { title: linked, lead } = splitHeadline(withoutOuterTags(line.replace(/^#{1,6}\s+/, "")));
  const title = withoutLinks(linked);
  const priority = PRIORITY_MARKS[mark ?? ""] ?? [stated ?? "", ...tags].map(priorityIn).find(Boolean);
  // A title can hold no link, so the links start the text.
  const body = paragraphs(title === linked ? "" : linked, lead, [comment, ...rest].join("\n").trim());
  return { title, text: body, box, blockId, tags, priority, fields };
}

/** One bold word, as in `**Bug**: Blank page`, is a label that many cards share, and so is not the whole title. */
function splitHeadline(line: string): { title: string; lead: string } {
  const { title, lead } = splitBold(line);
  return lead && /^[A-Za-z]+$/.test(title) ? { title: `${title}: ${lead}`, lead: "" } : { title, lead };
}

/** A tag in the middle is a word of the title, and so are tags that are all of it. */
function withoutOuterTags(line: string): string {
  const words = line.split(/\s/);
  const isWord = (word: string): boolean => word !== "" && !ONE_TAG.test(word);
  return words.some(isWord) ? words.slice(words.findIndex(isWord), words.findLastIndex(isWord) + 1).join(" ") : line;
}

export function withoutLinks(line: string): string {
  return line
    .replace(WIKILINK, (_, target: string, alias?: string) => alias ?? nameOf(`${target.replace(/\.md$/, "")}.md`))
    .replace(MARKDOWN_LINK, "$1");
}

/** As in `high`, `p1`, `priority/high` and `highPriority`. */
function priorityIn(tag: string): Priority | undefined {
  return priorityWords.read(tag.replace(/priority|prio/i, "").replace(/(high|low)est/i, "$1"));
}
