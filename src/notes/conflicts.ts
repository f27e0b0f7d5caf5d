import { parseBlocks } from "./markdown/blocks";
import { mapSpans } from "./markdown/spans";

const OPENING = /^<{7}(?: [^\n]*)?\r?$/m;
const CLOSING = /^>{7}(?: |\r?$)/m;
const MARKER_START = /^(?=([<=>|])\1{6})/gm;

/**
 * Where git's conflict markers begin. Git writes them into code blocks and comments too, and always at the start of a
 * line, so an example is told by its indent, or by having nothing on either side.
 */
export function findConflict(text: string): number | undefined {
  if (!text.includes("<<<<<<<")) return undefined;
  const withoutEmpty = text.replace(/^<{7}[^\n]*\n={7}\r?\n>{7}/gm, (markers) => " ".repeat(markers.length));
  const at = withoutEmpty.search(OPENING);
  return at >= 0 && CLOSING.test(withoutEmpty.slice(at)) ? at : undefined;
}

/** Opens the callout in which the merge driver leaves both sides of a conflict. */
export const CONFLICT_CALLOUT = "> [!conflict]";

export function findConflictCallout(text: string): number | undefined {
  const at = text.indexOf(`\n${CONFLICT_CALLOUT}`);
  return at < 0 ? undefined : at + 1;
}

/** Indents each fence that shows conflict markers by a space, which changes nothing in how it is drawn. */
export function indentConflictExamples(text: string): string {
  if (findConflict(text) === undefined) return text;
  return mapSpans(text, parseBlocks(text).fences, (fence) => {
    if (!OPENING.test(fence)) return fence;
    return fence.replace(fence.startsWith(" ") ? MARKER_START : /^(?=[^\r\n])/gm, " ");
  });
}
