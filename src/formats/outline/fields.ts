import { PLAIN_PROPERTIES, type PlainKey } from "../../domain/properties/plain-properties";
import { statusWords } from "../../domain/spellings";
import { propertyKey } from "../../notes/properties/property";

/** Each field that is no plain property of a node, and the other names that people give it. */
const NAMES = {
  level: ["type"],
  status: [],
  release: ["milestone"],
  priority: [],
  depends_on: ["after", "depends", "deps", "dependencies", "needs", "blockedby"],
  found_in: [],
  id: [],
  title: [],
  date: [],
  kind: [],
  applies_to: [],
  supersedes: [],
  attached_to: [],
  forbid: [],
  read_only: [],
  testable: [],
  keywords: [],
  prepare: [],
  known_to_fail: [],
  scheme: [],
  levels: [],
} as const;

export type Field = keyof typeof NAMES | PlainKey;
export type Fields = Partial<Record<Field, string[]>>;

export type WrittenFields = Partial<Record<Field | "type", string | readonly string[]>>;

export interface FieldsRead {
  /** The text before the braces. */
  readonly rest: string;
  readonly fields: Fields;
  /** What stood in the braces and is no field. */
  readonly unknown: string[];
}

const NAMED = /^"?([a-z][a-z _-]{0,20}?)"? ?(?:::?|=)\s*/i;
const PRIORITY = /^p\d$/i;
const LISTS: readonly Field[] = [
  "depends_on",
  "applies_to",
  "supersedes",
  "attached_to",
  "levels",
  "forbid",
  "keywords",
  "known_to_fail",
  ...PLAIN_PROPERTIES.flatMap(({ key, type }) => (type.input.kind === "list" ? key : [])),
];

/** Reads the `{name: value; ...}` that ends a line. Braces that name nothing, as in `/users/{id}`, are text. */
export function readFields(text: string): FieldsRead {
  const read: FieldsRead = { rest: text, fields: {}, unknown: [] };
  const start = openingBrace(text);
  if (start === undefined) return read;
  for (const clause of split(text.slice(start + 1, -1), ";")) {
    let field: Field | undefined;
    for (const part of split(clause, ",")) {
      const named = NAMED.exec(part);
      const namedField = named ? fieldNamed(named[1]!) : undefined;
      if (named && namedField) add(read.fields, (field = namedField), part.slice(named[0].length));
      else if (PRIORITY.test(part)) add(read.fields, "priority", part);
      else if (field && LISTS.includes(field)) add(read.fields, field, part);
      else if (statusWords.read(part)) add(read.fields, "status", part);
      else if (part.startsWith("#")) add(read.fields, "tags", part);
      else if (field && !named && read.fields[field]) read.fields[field] = [[...read.fields[field]!, part].join(", ")];
      else read.unknown.push(part);
    }
  }
  if (Object.keys(read.fields).length > 0) return { ...read, rest: text.slice(0, start).trimEnd() };
  return { ...read, unknown: read.unknown.filter((part) => NAMED.test(part)) };
}

let fieldsByName: Map<string, Field> | undefined;

function fieldNamed(typed: string): Field | undefined {
  fieldsByName ??= new Map(
    [...Object.entries(NAMES), ...PLAIN_PROPERTIES.map(({ key, spellings = [] }) => [key, spellings] as const)].flatMap(
      ([field, others]) => [field, ...others].map((name) => [propertyKey(name), field as Field]),
    ),
  );
  return fieldsByName.get(propertyKey(typed));
}

/** In these, brackets are more often part of the value, as in `[ -f x ]` or `[Tt]odo[0-9]`, than a list. */
const CODE_FIELDS: readonly Field[] = ["forbid", "verify", "known_to_fail", "prepare"];

function add(fields: Fields, field: Field, value: string): void {
  if (CODE_FIELDS.includes(field) && value.startsWith("[") && !/^\[(?:".*"|\w[^\]]*)\]$/.test(value))
    return void (fields[field] ??= []).push(value);
  const isBracketed = value.startsWith("[") && value.endsWith("]") && !/^\[\[[^\]]*\]\]$/.test(value);
  const values = isBracketed && LISTS.includes(field) ? split(value.slice(1, -1), ",") : [value];
  for (const each of values) if (each) (fields[field] ??= []).push(unquote(each));
}

function unquote(value: string): string {
  if (/^"(?:[^"\\]|\\.)*"$/.test(value)) return value.slice(1, -1).replace(/\\(["\\<])/g, "$1");
  return /^\[\[([^\]]*)\]\]$/.exec(value)?.[1] ?? /^(['`])(.*)\1$/.exec(value)?.[2] ?? value;
}

/** Where the braces that end the text open, if a space stands before them. */
function openingBrace(text: string): number | undefined {
  if (!text.endsWith("}")) return undefined;
  const open: number[] = [];
  let start: number | undefined;
  for (const { 0: mark, index } of text.matchAll(/[:,] ?"(?:[^"\\]|\\.)*"(?=[,;}])|[{}]/g)) {
    if (mark === "{") open.push(index);
    else if (mark === "}") start = open.pop();
  }
  return start === 0 || (start && text[start - 1] === " ") ? start : undefined;
}

/** Splits outside quotes and brackets, so that `*.{ts,tsx}` stays whole. */
function split(text: string, separator: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let from = 0;
  for (const { 0: mark, index } of text.matchAll(/\\.|"(?:[^"\\]|\\.)*"|[{}[\](),;]/g)) {
    if ("{[(".includes(mark)) depth++;
    else if ("}])".includes(mark)) depth = Math.max(0, depth - 1);
    else if (mark === separator && depth === 0) {
      parts.push(text.slice(from, index));
      from = index + 1;
    }
  }
  return [...parts, text.slice(from)].map((part) => part.trim()).filter(Boolean);
}

/** The braces that `readFields` reads back as these fields. */
export function writeFields(fields: WrittenFields): string {
  const quote = (value: string) =>
    /^[\p{L}\p{N}][\p{L}\p{N} ./*_-]*$/u.test(value) && !value.endsWith(" ") && !PRIORITY.test(value)
      ? value
      : `"${value.replace(/["\\<]/g, "\\$&")}"`;
  const clauses = Object.entries(fields).flatMap(([field, value]) => {
    const values = [value ?? []]
      .flat()
      .map((each) => (field === "priority" ? each : quote(each.replace(/[\r\n]+/g, " "))));
    return values.length > 0 ? [`${field}: ${values.join(", ")}`] : [];
  });
  return `{${clauses.join("; ")}}`;
}
