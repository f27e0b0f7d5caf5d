import type MarkdownItConstructor from "markdown-it";
import type { MarkdownIt, StateBlock } from "markdown-it";

type BlockRule = (state: StateBlock, startLine: number, endLine: number, silent: boolean) => boolean;

/** Below markdown-it's own limit, at which it drops the rest of the text. */
const MAX_NESTING = 80;

let parser: MarkdownIt | undefined;

/** Loaded on first use, since most starts parse no markdown. `import()` would make every reader asynchronous. */
export function loadMarkdownIt(): typeof MarkdownItConstructor {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- See above.
  return require("markdown-it") as typeof MarkdownItConstructor;
}

export function markdownParser(): MarkdownIt {
  return (parser ??= configure(loadMarkdownIt()));
}

function configure(markdownIt: typeof MarkdownItConstructor): MarkdownIt {
  const builtIn = (name: string): BlockRule => {
    const { ruler } = markdownIt().block;
    ruler.enableOnly(name);
    return ruler.getRules("")[0] as BlockRule;
  };
  const paragraph = builtIn("paragraph");
  const md = markdownIt();
  md.core.ruler.enableOnly(["normalize", "block"]);
  md.inline.ruler.enableOnly(["text", "escape", "backticks"]);
  md.block.ruler.at("fence", onlyIfClosed(builtIn("fence")), { alt: ["paragraph", "reference", "blockquote", "list"] });
  md.block.ruler.before("table", "too_deep", (state, ...rest) => {
    return state.level >= MAX_NESTING && paragraph(state, ...rest);
  });
  return md;
}

/** In CommonMark a fence that is never closed runs to the end, where it would hide the note's log and boxes. */
function onlyIfClosed(fence: BlockRule): BlockRule {
  return (state, startLine, endLine, silent) => {
    const opens = fence(state, startLine, endLine, true);
    if (silent || !opens) return opens;
    // Searching the same lines again for each later opener would take quadratic time.
    const searchedTo = (state.env.searchedTo ??= new Map()) as Map<string, number>;
    const kind = `${state.level}${state.src[(state.bMarks[startLine] ?? 0) + (state.tShift[startLine] ?? 0)]}`;
    if (startLine < (searchedTo.get(kind) ?? 0)) return false;

    fence(state, startLine, endLine, false);
    const contentLines = (state.tokens.at(-1)?.content ?? "").split("\n").length - 1;
    if (state.line - startLine === contentLines + 2) return true;
    searchedTo.set(kind, state.line);
    state.tokens.pop();
    state.line = startLine;
    return false;
  };
}
