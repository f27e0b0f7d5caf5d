import type { Box } from "./boxes";
import { criteriaListsIn, type CriteriaKind } from "./criteria-lists";
import { readVisible } from "./markdown/lines";
import { nextLineStart } from "./markdown/spans";
import { appendParagraph, logSectionOf, sectionsOf } from "./prose";

const HEADINGS: Record<CriteriaKind, string> = { criteria: "## Done when", rework: "## Rework" };

/** Adds an unmet box for each text: to the last list of that kind, or under a new heading above the log. */
export function addCriteria(body: string, lines: readonly string[], eol: string, kind: CriteriaKind): string {
  const texts = lines.map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
  if (texts.length === 0) return body;
  const lists = criteriaListsIn(body).filter((list) => list.kind === kind);
  const boxes = lists.findLast((list) => list.boxes.length > 0)?.boxes;
  if (boxes) return extendList(body, boxes, texts, eol);

  const items = texts.map((text) => `- [ ] ${text}`).join("\n");
  const sections = sectionsOf(body);
  const emptySection = sections.findIndex(({ start }) => start === lists.at(-1)?.label.block.start);
  const at = (emptySection < 0 ? logSectionOf(body) : sections[emptySection + 1])?.start ?? body.length;
  const above = appendParagraph(body.slice(0, at), emptySection < 0 ? `${HEADINGS[kind]}\n${items}` : items, eol);
  return above + (at < body.length ? eol : "") + body.slice(at);
}

/** The new items copy the quote marks, indent and bullet of the list's last outermost item. */
function extendList(body: string, boxes: readonly Box[], texts: readonly string[], eol: string): string {
  const prefixOf = ({ at }: Box): string => body.slice(body.lastIndexOf("\n", at) + 1, at - 1);
  const last = boxes.reduce((outer, box) => (indentOf(prefixOf(box)) <= indentOf(prefixOf(outer)) ? box : outer));
  const prefix = prefixOf(last);
  const items = texts.map((text, at) => {
    return `${prefix.replace(/\d+/, (number) => String(Number(number) + at + 1))}[ ] ${text}${eol}`;
  });
  const at = outsideComments(body, endOfItem(body, last.at, indentOf(prefix)));
  return body.slice(0, at) + (body[at - 1] === "\n" ? "" : eol) + items.join("") + body.slice(at);
}

/** -1 for a line with nothing on it. */
const indentOf = (line: string): number => line.search(/[^\s>]/);

/** By indent, since for the parser a title right below a list is part of its last item. */
function endOfItem(body: string, at: number, indent: number): number {
  let end = nextLineStart(body, at);
  for (let start = end; start < body.length; start = nextLineStart(body, start)) {
    const lineIndent = indentOf(body.slice(start, nextLineStart(body, start)));
    if (lineIndent > indent) end = nextLineStart(body, start);
    else if (lineIndent >= 0) break;
  }
  return end;
}

function outsideComments(body: string, lineStart: number): number {
  return readVisible(body).comments.reduce(
    (at, { start, end }) => (start < at && at < end ? nextLineStart(body, end) : at),
    lineStart,
  );
}
