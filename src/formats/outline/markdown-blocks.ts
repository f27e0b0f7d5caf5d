import { Transformer } from "markmap-lib/no-plugins";
import { LIMITS } from "../../domain/limits";

export interface Block {
  readonly type: string;
  readonly tag: string;
  /** The first line, and the line after the last. */
  readonly map: readonly [number, number] | null;
  readonly level: number;
  readonly content: string;
}

interface BlockParser {
  set(options: { maxNesting: number }): void;
  core: { ruler: { enableOnly(rules: string[]): void } };
  block: { ruler: { disable(rules: string[]): void } };
  parse(text: string, env: object): Block[];
}

let parser: BlockParser | undefined;

/** Markdown's block tokens. Inline markup is left unparsed, since the text is sliced from the source. */
export function markdownBlocks(text: string): Block[] {
  if (!parser) {
    parser = new Transformer([]).md as BlockParser;
    // A list and its item are a level each.
    parser.set({ maxNesting: 2 * LIMITS.depth + 10 });
    parser.core.ruler.enableOnly(["block"]);
    parser.block.ruler.disable(["reference", "table"]);
  }
  return parser.parse(text, {});
}
