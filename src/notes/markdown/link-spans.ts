import type { Span } from "../properties/property";
import { contentOf, parseBlocks } from "./blocks";
import { markdownParser } from "./parser";
import { forwardSearch } from "./spans";

/** `url` is a path with escapes, as in `[a](My%20note.md)`, and `angled` one as in `[a](<My note.md>)`. */
export type LinkSyntax = "wiki" | "url" | "angled";

/** Where a link's target is typed, without its heading or alias. */
export interface LinkSpan extends Span {
  readonly syntax: LinkSyntax;
}

export const WIKILINK = String.raw`\[\[([^[\]|#\n]*)((?:[|#][^[\]\n]*)?)\]\]`;
const WIKILINK_HERE = new RegExp(WIKILINK, "y");
const HTML_TAG = /<(?:a|img|video|audio|source|track|iframe|embed)\s[^<>]*/iy;
const HTML_ATTRIBUTE = /\s([\w-]+)=(?:"([^"]*)"|'([^']*)')/g;
const PATH_ATTRIBUTES = ["href", "src", "poster"];
/** One of a `srcset`'s paths, and the size after it. */
const SRCSET_ENTRY = /([^\s,](?:\S*[^\s,])?)(?:\s[^,]*)?/g;
/** A footnote's label starts with a caret. */
const DEFINITION = /[^[]*\[(?!\^)(?:[^\]\\]|\\.)*\]:\s*(?!\[\[)/y;
/** Code and math that markdown-it has no rule for. */
const VERBATIM = /\$\$|<(code|pre)(?=[\s>])/y;
const SPACE = /\s*/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The links outside code, in order. Those in comments count: they work in Obsidian's editor. */
export function findLinks(text: string): LinkSpan[] {
  const { source, blocks } = parseBlocks(text);
  const md = markdownParser();
  const findNext = forwardSearch(source);
  const links: LinkSpan[] = [];
  let verbatimEnd = 0;
  for (const block of blocks) {
    const { start, end } = contentOf(block);
    const content = source.slice(start, end);
    const add = (link: LinkSpan | undefined): void => {
      if (link) links.push({ ...link, start: start + link.start, end: start + link.end });
    };
    const state = new md.inline.State(content, md, {}, []);
    state.pos = Math.max(0, verbatimEnd - start);
    const label = block.isDefinition && state.pos === 0 ? matchAt(DEFINITION, content, 0)?.[0] : undefined;
    if (label) {
      add(destinationAt(content, label.length)?.link);
      continue;
    }

    const openBrackets: number[] = [];
    while (state.pos < state.posMax) {
      const at = state.pos;
      const found = linkAt(content, at, openBrackets);
      const verbatim = matchAt(VERBATIM, content, at);
      const closer = verbatim ? findNext(verbatim[1] ? `</${verbatim[1]}>` : "$$", start + at + 2) : Infinity;
      const tag = content[at] === "<" ? matchAt(HTML_TAG, content, at)?.[0] : undefined;
      const inTag = tag ? linksInTag(tag, at) : [];
      if (inTag.length > 0) {
        inTag.forEach(add);
        state.pos = inTag.at(-1)!.end;
      } else if (found) {
        add(found.link);
        state.pos = found.end;
      } else if (closer < (at === 0 ? Infinity : end)) {
        verbatimEnd = closer + 2;
        state.pos = verbatimEnd - start;
      } else md.inline.skipToken(state);
    }
  }
  return links;
}

interface Found {
  readonly link: LinkSpan;
  readonly end: number;
}

/** A markdown link is found at its closing bracket, so that an image inside its text comes first. */
function linkAt(content: string, at: number, openBrackets: number[]): Found | undefined {
  if (content[at] === "[") {
    const [link, target = ""] = matchAt(WIKILINK_HERE, content, at) ?? [];
    if (!link) return void openBrackets.push(at);
    // Inside a table, the bar before an alias has a backslash in front of it.
    const end = at + 2 + target.replace(/\\$/, "").length;
    return { link: { start: at + 2, end, syntax: "wiki" }, end: at + link.length };
  }
  const opening = content[at] === "]" ? openBrackets.pop() : undefined;
  const found = opening !== undefined && content[at + 1] === "(" ? inParentheses(content, at + 2) : undefined;
  // `handlers[type](cart)` is a link to markdown, and code to whoever typed it without backticks.
  const isCall =
    found && /\w/.test(content[(opening ?? 0) - 1] ?? "") && !/\.md$|\//i.test(content.slice(at, found.link.end));
  return isCall ? undefined : found;
}

function linksInTag(tag: string, at: number): LinkSpan[] {
  return [...tag.matchAll(HTML_ATTRIBUTE)].flatMap(({ 0: all, 1: name = "", 2: double, 3: single, index }) => {
    const value = double ?? single ?? "";
    const start = at + index + all.length - value.length - 1;
    if (PATH_ATTRIBUTES.includes(name.toLowerCase())) return pathIn(value, start, "url");
    const entries = name.toLowerCase() === "srcset" ? [...value.matchAll(SRCSET_ENTRY)] : [];
    return entries.map(({ 1: url = "", index: offset }) => pathIn(url, start + offset, "url"));
  });
}

function inParentheses(content: string, from: number): Found | undefined {
  const pastSpace = (at: number): number => at + (matchAt(SPACE, content, at)?.[0].length ?? 0);
  const destination = destinationAt(content, pastSpace(from));
  if (!destination) return undefined;
  const title = markdownParser().helpers.parseLinkTitle(content, pastSpace(destination.end), content.length);
  const end = pastSpace(title.ok ? title.pos : destination.end);
  return content[end] === ")" ? { link: destination.link, end: end + 1 } : undefined;
}

function destinationAt(content: string, at: number): Found | undefined {
  const { ok, pos } = markdownParser().helpers.parseLinkDestination(content, at, content.length);
  if (!ok) return undefined;
  const isAngled = content[at] === "<";
  const link = isAngled
    ? pathIn(content.slice(at + 1, pos - 1), at + 1, "angled")
    : pathIn(content.slice(at, pos), at, "url");
  return { link, end: pos };
}

function pathIn(url: string, start: number, syntax: LinkSyntax): LinkSpan {
  return { start, end: start + url.search(/#|\?\w+=|$/), syntax };
}
