import { LIMITS } from "../../domain/limits";
import type { Status } from "../../domain/vocabulary";
import { blank } from "../../notes/markdown/spans";
import { readCheckbox } from "./checkbox";
import { readFields, type Fields } from "./fields";

/** What an item's own line says. */
export interface Headline {
  readonly title: string;
  /** The text after a bold title, as in `**Cart**: holds the items`. */
  readonly lead: string;
  readonly box?: Status;
  readonly fields: Fields;
  readonly unknown: string[];
}

/** Far more than any title with its fields. Longer lines are prose, and not worth searching for braces. */
const MAX_HEADLINE_CHARS = 100 * LIMITS.titleChars;

export function readHeadline(content: string): Headline {
  const { box, text } = readCheckbox(content);
  const { rest, fields, unknown } =
    text.length > MAX_HEADLINE_CHARS ? { rest: text, fields: {}, unknown: [] } : readFields(text);
  const { title, lead } = splitBold(rest);
  const { title: quoted, ...others } = fields;
  const read = { title, lead, box, fields, unknown };
  return quoted && !title ? { ...read, title: quoted.join(" "), fields: others } : read;
}

/** A line up to its first comment, and the rest. A title can hold no comment. */
export function splitComment(line: string): { text: string; comment: string } {
  const at = line.replace(/`[^`]*`/g, blank).search(/\s(?:%%|<!--)/);
  return at < 0 ? { text: line, comment: "" } : { text: line.slice(0, at).trimEnd(), comment: line.slice(at + 1) };
}

export function splitBold(text: string): { title: string; lead: string } {
  const [, bold, after] = /^\*\*([^*/\s][^*]*)\*\*(.*)$/s.exec(text) ?? [];
  if (bold === undefined || after === undefined) return { title: text, lead: "" };
  if (bold.endsWith(":")) return { title: bold.slice(0, -1).trim(), lead: after.trim() };
  const separator = /^(?::|\s+[-–—])\s+/.exec(after);
  if (separator) return { title: bold.trim(), lead: after.slice(separator[0].length) };
  return { title: (bold + after).trim(), lead: "" };
}
