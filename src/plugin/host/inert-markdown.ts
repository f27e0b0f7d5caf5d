import { proseLines } from "../../notes/prose";

const FENCE_LANGUAGE = /^([ \t>*+\d.)-]*(?:`{3,}|~{3,}))(?![`~])(?![ \t]*mermaid\s*$)[^`\r\n]+$/gm;
const CODE_OR_TAG = /``.*?``|`[^`]*`|<(?=[a-z/!?])(?!https?:)/gi;
/** It may be code, in a list or a quote, where an escape would show. Obsidian strips scripts from its HTML. */
const NESTED = /^(?: {4}|\t|>)/;

/**
 * Obsidian draws HTML, and hands a code block to the plugin that claims its language, which may run it. A view shows
 * text that agents and imports wrote, unasked, so there both stay text. Mermaid is still drawn.
 */
export function inertMarkdown(markdown: string): string {
  let result = "";
  let done = 0;
  for (const { start, end } of proseLines(markdown)) {
    const line = markdown.slice(start, end);
    const shown = NESTED.test(line) ? line : line.replace(CODE_OR_TAG, (found) => (found === "<" ? "&lt;" : found));
    result += markdown.slice(done, start) + shown;
    done = end;
  }
  return (result + markdown.slice(done)).replace(FENCE_LANGUAGE, "$1");
}
