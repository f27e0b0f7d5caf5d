import { LIMITS } from "../../domain/limits";
import type { StoredValue } from "../../domain/properties/value-types";
import { Refusal } from "../../domain/refusal";
import { lineEndOf, readFrontmatter, type Frontmatter } from "./frontmatter";
import { propertyKey, type ListItem, type Property, type Span } from "./property";

/** A list is a set: one that is already in the note keeps its order. */
export type PropertyChanges = Readonly<Record<string, StoredValue>>;

export function writeFrontmatter(properties: PropertyChanges): string {
  const lines = Object.entries(properties).map(([key, value]) =>
    value === undefined ? "" : `${key}:${write(value, "\n")}\n`,
  );
  return `---\n${lines.join("")}---\n`;
}

/** Splices only the bytes of the properties that change. */
export function patchProperties(text: string, changes: PropertyChanges): string {
  const before = readFrontmatter(text);
  if (!before || before.fault)
    throw new Refusal("broken-note", "The note's properties can't be read, so it was left alone.");
  let patched = text;
  let frontmatter = before;
  for (const [key, value] of Object.entries(changes)) {
    if (hasValue(frontmatter, key, value)) continue;
    patched = patchOne(patched, frontmatter, key, value);
    const after = readFrontmatter(patched);
    if (after && after.end - after.start > LIMITS.propertiesChars) {
      throw new Refusal(
        "over-limit",
        `A note's properties have at most ${LIMITS.propertiesChars} characters. Shorten ${key}.`,
      );
    }
    // YAML has forms, such as anchors, in which one splice would change a second property.
    if (!after || after.fault || !hasValue(after, key, value) || !sameApartFrom(key, frontmatter, after)) {
      throw new Refusal(
        "broken-note",
        `"${key}" is written in a form that can't be changed safely. Make it one "${key}: value" line.`,
      );
    }
    frontmatter = after;
  }
  return patched;
}

function hasValue({ properties }: Frontmatter, key: string, value: StoredValue): boolean {
  const property = properties.get(propertyKey(key));
  if (value === undefined || !property) return value === undefined && !property;
  if (typeof value !== "object") return property.value === String(value);
  const present = property.value;
  if (typeof present !== "object" || present === null) return false;
  const wanted = new Set(value);
  return new Set(present).size === wanted.size && present.every((item) => wanted.has(item));
}

function sameApartFrom(key: string, before: Frontmatter, after: Frontmatter): boolean {
  const others = ({ properties }: Frontmatter): string =>
    JSON.stringify(
      [...properties].filter(([name]) => name !== propertyKey(key)).map(([name, { value }]) => [name, value]),
    );
  return others(before) === others(after);
}

function patchOne(text: string, frontmatter: Frontmatter, key: string, value: StoredValue): string {
  const eol = lineEndOf(text);
  const property = frontmatter.properties.get(propertyKey(key));
  if (value === undefined) return property ? removeLines(text, property) : text;
  if (!property) {
    const at = insertionPoint(text, frontmatter, key);
    return splice(text, { start: at, end: at }, `${key}:${write(value, eol)}${eol}`);
  }
  if (property.items && typeof value === "object" && value.length > 0)
    return patchList(text, property.items, value, eol);
  return replaceValue(text, property, write(value, eol));
}

/** Git merges a rename with another clone's changes only if `former_names` is not next to the lines that they add. */
function insertionPoint(text: string, { properties, start, end }: Frontmatter, key: string): number {
  if (key === "id") return start;
  const id = key === "former_names" ? properties.get("id") : undefined;
  return id ? text.indexOf("\n", id.end) + 1 : end;
}

function replaceValue(text: string, property: Property, written: string): string {
  const old = text.slice(property.colonEnd, property.end);
  const gap = /^[ \t]+/.exec(old)?.[0];
  const spaced = gap && !old.includes("\n") && written.startsWith(" ") ? gap + written.slice(1) : written;
  return splice(text, { start: property.colonEnd, end: property.end }, spaced);
}

/** Item by item, so that the comments and quoting of those that stay are kept. */
function patchList(text: string, items: readonly ListItem[], values: readonly string[], eol: string): string {
  const lineStart = (item: Span): number => text.lastIndexOf("\n", item.start - 1) + 1;
  const last = items.at(-1) as ListItem;
  const indent = /^ */.exec(text.slice(lineStart(last), last.start))?.[0] ?? "";
  const present = new Set(items.map((item) => item.value));
  const added = values.filter((value) => !present.has(value)).map((value) => `${indent}- ${scalar(value)}${eol}`);
  const afterList = text.indexOf("\n", last.end) + 1;

  const wanted = new Set(values);
  let patched = splice(text, { start: afterList, end: afterList }, added.join(""));
  for (const item of [...items].reverse()) {
    if (!wanted.has(item.value)) patched = removeLines(patched, { start: lineStart(item), end: item.end });
  }
  return patched;
}

/** Removes the lines of a span, but not a comment after it. */
function removeLines(text: string, { start, end }: Span): string {
  const rest = /^[ \t]*(?:\r?\n)?/.exec(text.slice(end))?.[0] ?? "";
  return splice(text, { start, end: end + rest.length }, "");
}

export function splice(text: string, { start, end }: Span, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function write(value: Exclude<StoredValue, undefined>, eol: string): string {
  if (typeof value !== "object") return ` ${typeof value === "string" ? scalar(value) : String(value)}`;
  return value.length === 0 ? " []" : value.map((item) => `${eol}  - ${scalar(item)}`).join("");
}

function scalar(value: string): string {
  const isPlain = /^(?:[A-Za-z][\w./@-]*(?: [\w./@-]+)*|\d{4}-\d\d-\d\d)$/.test(value);
  if (isPlain && !/^(?:true|false|null|yes|no|on|off|y|n)$/i.test(value)) return value;
  // YAML reads JSON's strings, except that these characters have to be escaped too.
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
}
