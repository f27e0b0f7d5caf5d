import { isCounted } from "../../domain/life-cycle/status-traits";
import type { ImportWarning } from "../imported-plan";
import type { Headline } from "../outline/headline";
import { byLineNumber, hasBox, type Outline, type OutlineItem, type TextLine } from "../outline/items";
import { isAttribute } from "./markdown-headline";
import { columnStatus } from "./markdown-status";
import { readTables } from "./markdown-tables";

const WORK_TITLE =
  /^\W*(?:\d|v\d|q[1-4]\b|(?:phase|step|stage|milestone|sprint|week|task|epic|feature|story|release|version)\b)/i;
const PROSE_TITLE =
  /^[\W\d]*(?:about|overview|introduction|summary|background|context|vision|(?:non.)?goals?|notes?|review|references?|resources|links|glossary|(?:table of )?contents|principles|risks|assumptions|current (?:status|state)|change ?log|contributing|license)\W*$/i;
/** Its checkboxes show how to write a task, and are none. */
const LEGEND_TITLE = /^\W*(?:(?:task )?(?:status |priority )?legend|status key)\W*$/i;

/**
 * Tells a plan's work from its explanations, and makes the explanations text of the item above them. In a plan with
 * checkboxes, the boxes and the items above them are the work. Without any, all headings and bullets are. `summaries`
 * are boxes that only repeat a section. Returns the top-level sections that contain no work: they are documents.
 */
export function mergeProseIntoText(
  outline: Outline,
  headlineOf: (item: OutlineItem) => Headline,
  summaries: ReadonlySet<OutlineItem>,
  warnings: ImportWarning[],
): OutlineItem[] {
  const marked = new Set<Outline>();
  const prose = new Set(summaries);
  const headings: string[] = [];
  let hasBoxes = false;
  const mark = (item: OutlineItem): boolean => {
    const { title, box, fields } = headlineOf(item);
    if (item.line.kind === "heading") {
      headings.push(title);
      if (LEGEND_TITLE.test(title)) return false;
    } else hasBoxes ||= hasBox(item);
    if (summaries.has(item)) return false;
    const hasMarkedChild = item.children.map(mark).includes(true);
    // A tick in a list of explanations is decoration, unless the plan has no other way to show status.
    const isDecoration = item.line.kind === "bullet" && !item.line.content.startsWith("[");
    // An empty list of open work is none, and what is ruled out is work only if it has boxes.
    if (isListOfNothing(item, title) && !hasMarkedChild && Object.keys(fields).length === 0) {
      prose.add(item);
      return false;
    }
    if (hasMarkedChild || (box && !isDecoration) || Object.keys(fields).length > 0) marked.add(item);
    return marked.has(item);
  };
  outline.children.forEach(mark);

  const isWork = (item: OutlineItem, listed: ReadonlySet<OutlineItem>): boolean => {
    if (marked.has(item)) return true;
    if (prose.has(item)) return false;
    if (item.line.kind === "bullet") return !isAttribute(item.line.content) && (!hasBoxes || listed.has(item));
    const { title } = headlineOf(item);
    if (PROSE_TITLE.test(title) || LEGEND_TITLE.test(title)) return false;
    return !hasBoxes || listed.has(item) || WORK_TITLE.test(title) || linesUnder(item).every(({ content }) => !content);
  };
  /** The plain bullets that are work: those in one list with a checkbox, or all under a heading such as "Backlog". */
  const listedIn = (container: Outline, parent?: OutlineItem): Set<OutlineItem> => {
    if (parent?.line.kind === "bullet") return new Set();
    const isColumn = parent && headlineOf(parent).box && !container.children.some((child) => marked.has(child));
    const lists = listsOf(container).filter((list) => isColumn || list.some(hasBox));
    // On a board, the headings under a column's are its cards.
    const hasCards = parent && columnStatus(headlineOf(parent).title);
    const cards = hasCards ? container.children.filter(({ line }) => line.kind === "heading") : [];
    return new Set([...lists.flat(), ...cards]);
  };

  const docs: OutlineItem[] = [];
  const visit = (container: Outline, parent?: OutlineItem): void => {
    const listed = listedIn(container, parent);
    container.children = container.children.filter((item) => {
      if (isWork(item, listed)) {
        visit(item, item);
        return true;
      }
      const isHeading = item.line.kind === "heading";
      const where = `line ${item.line.number}: ${headlineOf(item).title}`;
      const isEmpty = linesUnder(item).every(({ content }) => !content);
      if (isHeading && !parent && !(isEmpty && prose.has(item))) {
        warnings.push({ what: "A section with no work in it became a document", item: where });
        docs.push(Object.assign(item, { text: linesUnder(item), children: [] }));
        return true;
      }
      const bullet = summaries.has(item) ? "A checkbox that stands for a later section" : "A bullet with no checkbox";
      const what = isHeading ? "A section with no work in it" : bullet;
      warnings.push({ what: `${what} is kept as its parent's text`, item: where });
      for (const line of [item.line, ...linesUnder(item)]) container.text.push(line);
      return false;
    });
    container.text.sort(byLineNumber);
    // Beside checkboxes or headings that say the same, a table only sums them up.
    readTables(container, (title) => hasBoxes || headings.some((heading) => heading.includes(title)), warnings);
  };
  visit(outline);
  return docs;
}

function isListOfNothing(item: OutlineItem, title: string): boolean {
  const status = item.line.kind === "heading" ? columnStatus(title) : undefined;
  return (
    status === "cancelled" ||
    (status !== undefined && isCounted(status) && status !== "done" && item.children.length === 0)
  );
}

/** The bullets, in runs. A paragraph ends one, and so does a blank line between a checkbox and a plain bullet. */
function listsOf({ text, children }: Outline): OutlineItem[][] {
  const bullets = new Map(children.filter(({ line }) => line.kind === "bullet").map((item) => [item.line, item]));
  const lists: OutlineItem[][] = [[]];
  for (const line of [...text.filter(({ content }) => content), ...bullets.keys()].sort(byLineNumber)) {
    const [item, previous] = [bullets.get(line), lists.at(-1)!.at(-1)];
    const changesKind = item && previous && hasBox(item) !== hasBox(previous);
    if (!item || (changesKind && linesUnder(previous).at(-1)?.kind === "blank")) lists.push([]);
    if (item) lists.at(-1)!.push(item);
  }
  return lists;
}

function linesUnder(item: OutlineItem): TextLine[] {
  return [...item.text, ...item.children.flatMap((child) => [child.line, ...linesUnder(child)])].sort(byLineNumber);
}
