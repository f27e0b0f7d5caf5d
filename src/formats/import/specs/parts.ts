import { readVisible, type VisibleLine } from "../../../notes/markdown/lines";
import { nextLineStart } from "../../../notes/markdown/spans";
import { readFrontmatter } from "../../../notes/properties/frontmatter";
import type { SourceFile } from "../../imported-plan";

/** A heading with its section, a list item, or another line of text. Code and comments are in no part's `text`. */
export interface Part {
  readonly kind: "file" | "heading" | "item" | "line";
  /** Its first line, without markers. */
  readonly text: string;
  /** 1 to 6 for a heading, and else 0. */
  readonly level: number;
  /** Whether it goes on from the line above, in one paragraph. */
  readonly isContinuation: boolean;
  readonly parent?: Part;
  readonly children: Part[];
  /** The whole file, in which the offsets count. */
  readonly source: string;
  readonly start: number;
  /** Where its second line begins. */
  readonly bodyStart: number;
  end: number;
}

/** A list item that is indented too far is not drawn as one, but was still meant. */
const STRAY_ITEM = /^[-*+]\s+(?=\[.?\])/;

/** A markdown file as a tree, without its properties. */
export function readParts(text: string): Part {
  const head = readFrontmatter(text);
  const source = head && text.startsWith("---") ? text.slice(head.bodyStart) : text;
  const span = { source, start: 0, bodyStart: 0, end: source.length };
  const file: Part = { kind: "file", text: "", level: 0, isContinuation: false, children: [], ...span };
  const open = [file];
  for (const line of readVisible(source).lines) {
    const { block, isFirst } = line;
    const start = source.lastIndexOf("\n", line.start) + 1;
    const level = headingLevelOf(line, source);
    const isItem = isFirst && block.startsItem;
    const kind = level ? "heading" : isItem || STRAY_ITEM.test(line.text) ? "item" : "line";
    for (let last = open.at(-1)!; last.end <= start || (level && (last.kind === "item" || last.level >= level));) {
      last.end = Math.min(last.end, start);
      open.pop();
      last = open.at(-1)!;
    }
    const parent = open.at(-1)!;
    const bodyStart = level ? block.end : nextLineStart(source, line.start);
    const end = level ? source.length : isItem ? block.container!.end : bodyStart;
    const isContinuation = kind === "line" && !isFirst;
    const own = line.text.replace(STRAY_ITEM, "");
    const part: Part = { kind, text: own, level, isContinuation, parent, children: [], source, start, bodyStart, end };
    parent.children.push(part);
    open.push(part);
  }
  return file;
}

const parsedFiles = new WeakMap<SourceFile, Part>();

/** As `readParts`, once for each file. A missing file is an empty one. */
export function partsOf(file: SourceFile | undefined): Part {
  if (!file) return readParts("");
  if (!parsedFiles.has(file)) parsedFiles.set(file, readParts(file.text));
  return parsedFiles.get(file)!;
}

/** Markdown takes a sentence with a rule right below it for a heading, which its writer did not mean. */
function headingLevelOf({ block, isFirst, text }: VisibleLine, source: string): number {
  if (!isFirst || !block.headingLevel || block.startsItem) return 0;
  const isUnderlined = !source.slice(block.start, block.end).trimStart().startsWith("#");
  return isUnderlined && (block.lines.length > 1 || /^[*_]|[.:]$/.test(text)) ? 0 : block.headingLevel;
}

export const isHeading = (part: Part): boolean => part.kind === "heading";

/** All that is below a part, in the file's order. */
export function partsIn(part: Part): Part[] {
  const all: Part[] = [];
  const add = (child: Part): void => {
    all.push(child);
    child.children.forEach(add);
  };
  part.children.forEach(add);
  return all;
}

/** The outermost parts that fit. */
export function findParts(part: Part, fits: (part: Part) => boolean): Part[] {
  const found: Part[] = [];
  const visit = (child: Part): void => void (fits(child) ? found.push(child) : child.children.forEach(visit));
  part.children.forEach(visit);
  return found;
}

export function sectionNamed(file: Part, name: RegExp): Part | undefined {
  return partsIn(file).find((part) => isHeading(part) && name.test(plain(part.text)));
}

/** The headings above a part, the nearest first. */
export function headingsAbove({ parent }: Part): Part[] {
  return parent ? [...(isHeading(parent) ? [parent] : []), ...headingsAbove(parent)] : [];
}

/** The heading that the file begins with. */
export function titleOf(file: Part): Part | undefined {
  const first = file.children.find(isHeading);
  return first?.level === 1 ? first : undefined;
}

/** The lines on which an item's first sentence goes on. A line that begins with a label is not one of them. */
export function wrappedLines({ kind, children }: Part): Part[] {
  const end = children.findIndex(
    ({ isContinuation, text }) => !isContinuation || /^(?:[*_]+[^*_]{1,40}:|\*\*[^*]+\*\*:)/.test(text),
  );
  return kind === "item" ? children.slice(0, end < 0 ? undefined : end) : [];
}

/** What belongs to a task or requirement that is a plain line: the rest of its paragraph, and a list right below it. */
export function ownLines(siblings: readonly Part[], at: number, startsAnother: (part: Part) => boolean): Part[] {
  const own: Part[] = [];
  for (let next = siblings[at + 1]; next; next = siblings[at + own.length + 1]) {
    const follows = next.isContinuation || (next.kind === "item" && next.start === siblings[at + own.length]!.end);
    if (!follows || startsAnother(next)) break;
    own.push(next);
  }
  return own;
}

export const sourceOf = (parts: readonly Part[]): string =>
  parts
    .map(({ source, start, end }) => source.slice(start, end))
    .join("")
    .trim();

export const sentenceOf = (part: Part): string => [part, ...wrappedLines(part)].map(({ text }) => text).join(" ");

/** The markdown below a part's first line, less the parts that became notes of their own. */
export function bodyOf(part: Part, without: Iterable<Part> = []): string {
  let [text, done] = ["", part.bodyStart];
  const inside = [...without].filter(
    (each) => each.source === part.source && each.start >= done && each.start < part.end,
  );
  for (const { start, end } of inside.sort((a, b) => a.start - b.start)) {
    if (start >= done) text += part.source.slice(done, start);
    done = Math.max(done, end);
  }
  const lines = (text + part.source.slice(done, part.end)).split("\n");
  const indent = lines.reduce((least, line) => Math.min(least, line.trim() ? line.search(/\S/) : least), Infinity);
  const dedented = lines.map((line) => line.slice(part.kind === "item" ? indent : 0)).join("\n");
  return dedented
    .trim()
    .replace(/(?:^|\n\n)-{3,}$/, "")
    .trim();
}

/** Without the marks for bold text. A glob in a code span keeps its stars. */
export const plain = (text: string): string =>
  (text.includes("**") ? text.replace(/(`[^`]*`)|\*\*/g, "$1") : text).trim();

/** The value of a line such as `**Depends on**: Phase 1`, or of a table row, directly in a part. */
export function fieldOf({ children }: Part, name: string): string | undefined {
  const label = new RegExp(String.raw`^[|>_*\s]*(?:${name})[_*\s]*[:：|][_*\s]*(.*)`, "i");
  for (const { text } of children) {
    const value = label.exec(text)?.[1];
    if (value !== undefined) return plain(value).replace(/[_|]$/, "").trim();
  }
  return undefined;
}

/** The cells of a table's row, or none for other text. */
export function cellsOf({ text }: Part): string[] {
  return text.startsWith("|")
    ? text
        .replace(/^\||\|$/g, "")
        .replaceAll("\\|", "∣")
        .split("|")
        .map(plain)
    : [];
}
