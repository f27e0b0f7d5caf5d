import { fenceFor } from "../notes/markdown/fence";

/** A field of the source that has no property of ours. */
export type OtherField = readonly [name: string, value: unknown];

export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.filter((part) => part?.trim()).join("\n\n");
}

export function section(heading: string, text: string): string {
  return text.trim() ? `## ${heading}\n\n${text.trim()}` : "";
}

export function fenced(text: string, language: string): string {
  const fence = fenceFor(text);
  return text && `${fence}${language}\n${text}\n${fence}`;
}

/** Any value of a source as text. Nothing, an empty list and an empty record are all "". */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value.replace(/\r\n?/g, "\n").trim();
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (Array.isArray(value)) return listOf(value).join(", ");
  return value && Object.keys(value).length > 0 ? JSON.stringify(value) : "";
}

/** A list, also where the source has one value. */
export function listOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).map(textOf).filter(Boolean);
}

/** Acceptance criteria as checkboxes. In a list, its items become boxes; in plain text, every line. */
export function criteriaSection(criteria: string, isMet: boolean): string {
  const bullet = /^([ \t]*)(?:[-*+•]|\d+[.)])[ \t]+/;
  const lines = criteria.split("\n");
  const isList = lines.some((line) => bullet.test(line));
  const boxes = lines.map((line) => {
    const marker = bullet.exec(line);
    if (!line.trim() || (isList && !marker)) return line;
    const text = line.slice(marker?.[0].length ?? 0);
    return `${marker?.[1] ?? ""}- ${/^\[[ xX]\]/.test(text) ? "" : isMet ? "[x] " : "[ ] "}${text}`;
  });
  return section("Acceptance criteria", boxes.join("\n"));
}

export function otherFieldsSection(fields: readonly OtherField[]): string {
  const lines = fields.flatMap(([name, value]) => {
    const text = textOf(value);
    return text ? [`- ${name}: ${text.replaceAll("\n", "\n  ")}`] : [];
  });
  return section("Imported fields", lines.join("\n"));
}
