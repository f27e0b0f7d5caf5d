import type { ImportWarning } from "../imported-plan";
import { byLineNumber, type Outline, type OutlineItem, type TextLine } from "../outline/items";
import { statedStatus } from "./markdown-status";

const RULE = /^\|? ?:?-+:? ?\|[-:| ]*$/;
const TITLE_COLUMNS = [/^(?:task|feature|item|story|title|name|deliverable)$/i, /^(?:phase|milestone|step)$/i];

/** No source has a NUL, so one can stand in for an escaped bar. */
const cellsOf = ({ content }: TextLine): string[] =>
  content
    .replaceAll("\\|", "\0")
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.replaceAll("\0", "|").trim());

/** Makes an item of each row of a table of work, if `isListed` doesn't know its first row. Others stay text. */
export function readTables(container: Outline, isListed: (title: string) => boolean, warnings: ImportWarning[]): void {
  const { text } = container;
  const taken = new Set<TextLine>();
  let end = 0;
  text.forEach((rule, at) => {
    const header = text[at - 1];
    if (at < end || !header || rule.kind !== "text" || !RULE.test(rule.content)) return;
    end = at + 1;
    while (text[end]?.content.includes("|") && text[end]?.kind === "text") end++;
    const items = itemsIn(header, text.slice(at + 1, end));
    const isWork = items[0] !== undefined && !isListed(items[0].line.content.replaceAll("**", ""));
    const what = isWork ? "A table's rows became nodes" : "A table is kept as text; its rows are not nodes";
    warnings.push({ what, item: `line ${header.number}` });
    if (!isWork) return;
    for (const line of text.slice(at - 1, end)) taken.add(line);
    for (const item of items) container.children.push(item);
  });
  container.text = text.filter((line) => !taken.has(line));
  container.children.sort((a, b) => byLineNumber(a.line, b.line));
}

/** A table of work has a column of titles and one of statuses. The other cells become the item's text. */
function itemsIn(header: TextLine, lines: readonly TextLine[]): OutlineItem[] {
  const names = cellsOf(header).map((name) => name.replaceAll("**", ""));
  const status = names.findIndex((name) => /^(?:status|state|done)$/i.test(name));
  const columnOf = (pattern: RegExp) => names.findIndex((name) => pattern.test(name));
  const title = TITLE_COLUMNS.map(columnOf).find((at) => at >= 0);
  const rows = lines.map((line) => ({ line, cells: cellsOf(line) }));
  if (title === undefined || !rows.some(({ cells }) => statedStatus(cells[status] ?? ""))) return [];
  return rows.map(({ line, cells }) => ({
    line: { ...line, kind: "bullet", content: cells[title] ?? "" },
    children: [],
    text: cells.flatMap((cell, at) => {
      const content = `**${at === status ? "Status" : names[at] || `Column ${at + 1}`}**: ${cell}`;
      return cell && at !== title ? [{ ...line, indent: 0, content, text: `- ${content}` }] : [];
    }),
  }));
}
