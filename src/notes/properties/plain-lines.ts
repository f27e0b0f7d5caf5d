import { isNullWord, propertyKey, UNQUOTED_LINK, type Properties, type Property, type Span } from "./property";

const WORD = String.raw`[^\s:#\0-\x1f]+`;
const NO_COMMENT = String.raw`(?![^\r\n]*[ \t]#)`;
const VALUE = String.raw`"[^"\\\0-\x1f]*"|'[^'\0-\x1f]*'|[\w\u00c0-\ufdff](?:[^\s\0-\x1f:]*)(?: ${WORD})*|\[\]|${NO_COMMENT}(?:${UNQUOTED_LINK})`;
const LINE = new RegExp(String.raw`(?:((?:[A-Za-z_]|\d{1,9}-)[\w-]{0,99}):|( *)-)(?: (${VALUE}))?\r?\n`, "y");

/**
 * Reads the one-line form that we and Obsidian write. That is nearly every note, at a tenth of the cost of the YAML
 * parser, and it is what can still be read of a note that the parser rejects. `whole` says that nothing was skipped.
 */
export function readPlainLines(text: string, { start, end }: Span): { properties: Properties; whole: boolean } {
  const properties: Properties = new Map();
  let whole = true;
  let openList: Property | undefined;
  let listIndent: string | undefined;

  for (let at = start; at < end; at = text.indexOf("\n", at) + 1 || end) {
    LINE.lastIndex = at;
    const match = LINE.exec(text);
    if (!match) {
      whole = false;
      openList = undefined;
      continue;
    }
    const [, key, indent, typed] = match;
    const valueEnd = LINE.lastIndex - (text[LINE.lastIndex - 2] === "\r" ? 2 : 1);
    const value = typed === undefined ? null : valueOf(typed);
    if (key !== undefined) {
      const property: Property = { value, start: at, colonEnd: at + key.length + 1, end: valueEnd };
      const name = propertyKey(key);
      if (properties.has(name)) whole = false;
      else properties.set(name, property);
      openList = typed === undefined ? property : undefined;
      listIndent = undefined;
    } else if (openList && typeof value === "string" && indent === (listIndent ??= indent)) {
      (openList.items ??= []).push({ value, start: valueEnd - (typed?.length ?? 0), end: valueEnd });
      ((openList.value ??= []) as string[]).push(value);
      openList.end = valueEnd;
    } else {
      whole = false;
    }
  }
  return { properties, whole };
}

function valueOf(typed: string): string | string[] | null {
  if (typed.startsWith('"') || typed.startsWith("'")) return typed.slice(1, -1);
  return typed === "[]" ? [] : isNullWord(typed) ? null : typed;
}
