import type { Span } from "../properties/property";

/** Replaces each of the spans, which are in order and don't overlap. */
export function mapSpans<S extends Span>(
  text: string,
  spans: readonly S[],
  replace: (part: string, span: S) => string,
): string {
  let result = "";
  let done = 0;
  for (const span of spans) {
    result += text.slice(done, span.start) + replace(text.slice(span.start, span.end), span);
    done = span.end;
  }
  return result + text.slice(done);
}

/** Spaces in place of the text, so that lines and offsets stay. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** Where the line after the one that holds `at` begins. */
export function nextLineStart(text: string, at: number): number {
  return text.indexOf("\n", at) + 1 || text.length;
}

/** `indexOf` for starts that only grow, which reads no part of the text twice. Infinity if there is no match. */
export function forwardSearch(text: string): (needle: string, from: number) => number {
  const found = new Map<string, number>();
  return (needle, from) => {
    let at = found.get(needle) ?? -1;
    if (at < from) at = text.indexOf(needle, from);
    found.set(needle, at < 0 ? Infinity : at);
    return at < 0 ? Infinity : at;
  };
}
