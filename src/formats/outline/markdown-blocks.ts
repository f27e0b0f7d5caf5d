import type { MarkdownIt, Token } from "markdown-it";
import { LIMITS } from "../../domain/limits";
import { loadMarkdownIt } from "../../notes/markdown/parser";

let parser: MarkdownIt | undefined;

/** Markdown's block tokens. Inline markup is left unparsed, since the text is sliced from the source. */
export function markdownBlocks(text: string): Token[] {
  if (!parser) {
    // A list and its item are a level each.
    parser = loadMarkdownIt()({ html: true, maxNesting: 2 * LIMITS.depth + 10 });
    parser.core.ruler.enableOnly(["block"]);
    parser.block.ruler.disable(["reference", "table"]);
  }
  return parser.parse(text, {});
}
