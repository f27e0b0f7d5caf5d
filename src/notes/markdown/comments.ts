import type { Span } from "../properties/property";
import { contentOf, type Blocks } from "./blocks";
import { markdownParser } from "./parser";
import { blank, forwardSearch, mapSpans } from "./spans";

const DELIMITERS = [
  { opener: "%%", closer: "%%" },
  { opener: "<!--", closer: "-->" },
] as const;

export const LOG_HEADING = /^##[ \t]+log[ \t#\r]*$/im;

export function mayHaveComment(text: string): boolean {
  return DELIMITERS.some(({ opener }) => text.includes(opener));
}

/**
 * The comments, in order. One that opens in the middle of a line must close in its paragraph. One that opens at a
 * line's start or end may run over other blocks. One that is never closed is plain text.
 */
export function findComments(parsed: Blocks): Span[] {
  const { source, blocks } = parsed;
  if (!mayHaveComment(source)) return [];
  const md = markdownParser();
  const reachable = withoutFencesAndLogEntries(parsed);
  const findInText = forwardSearch(source);
  const findReachable = forwardSearch(reachable);
  const comments: Span[] = [];
  for (const block of blocks) {
    const { start, end } = contentOf(block);
    if (!mayHaveComment(source.slice(start, end))) continue;
    const lineStarts = new Set(block.lines.map((line) => line.start));
    const lineEnds = new Set(block.lines.map((line) => line.end));
    const commentEnd = (at: number): number | undefined => {
      const { opener, closer } = DELIMITERS.find((each) => source.startsWith(each.opener, at)) ?? {};
      if (!opener || !closer) return undefined;
      // "<!-->" is a whole comment.
      const near = findInText(closer, at + 2) + closer.length;
      if (near <= end) return near;
      const isAtEdge = lineStarts.has(at) || (lineEnds.has(at + opener.length) && source[at - 1] === " ");
      const far = isAtEdge && reachable[at] !== " " ? findReachable(closer, at + 2) + closer.length : Infinity;
      return far < Infinity ? far : undefined;
    };
    // The parser steps over escapes and code spans, in which nothing opens.
    const state = new md.inline.State(source.slice(start, end), md, {}, []);
    state.pos = Math.max(0, (comments.at(-1)?.end ?? 0) - start);
    while (state.pos < state.posMax) {
      const comment = { start: start + state.pos, end: commentEnd(start + state.pos) ?? 0 };
      if (comment.end === 0) md.inline.skipToken(state);
      else {
        comments.push(comment);
        state.pos = comment.end - start;
      }
    }
  }
  return comments;
}

/** Mermaid has "%%" comments of its own, and whatever an agent logs must not hide the note's headings. */
function withoutFencesAndLogEntries({ source, blocks, fences }: Blocks): string {
  const headings = blocks.filter(({ headingLevel = Infinity, container }) => headingLevel <= 2 && !container);
  const logs = headings.flatMap(({ start, end }, at) =>
    LOG_HEADING.test(source.slice(start, end)) ? { start: end, end: headings[at + 1]?.start ?? source.length } : [],
  );
  return mapSpans(mapSpans(source, fences, blank), logs, (log) => log.replace(/^(?:[-*+] |[ \t])[^\n]*/gm, blank));
}
