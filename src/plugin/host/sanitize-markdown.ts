import { proseLines } from "../../notes/prose";

const FENCE_LANGUAGE = /^([ \t>*+\d.)-]*(?:`{3,}|~{3,}))(?![`~])(?![ \t]*mermaid\s*$)[^`\r\n]+$/gm;
const CODE_OR_TAG = /``.*?``|`[^`]*`|<(?=[a-z/!?])(?!https?:)/gi;
/**
 * An indented or quoted line may be code, where `&lt;` would show literally. Obsidian strips scripts from HTML anyway.
 */
const NESTED = /^(?: {4}|\t|>)/;

/**
 * Escapes HTML and removes the language from code fences, except Mermaid. Views show text written by agents and
 * imports, and Obsidian would render its HTML and pass its code blocks to plugins that may run them.
 */
export function sanitizeMarkdown(markdown: string): string {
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
