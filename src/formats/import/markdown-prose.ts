import type { Remark } from "../sketch";
import type { Headline } from "../outline/headline";
import type { Item, Outline, TextLine } from "../outline/items";

const NAMES_WORK =
  /^\W*(?:\d|v\d|q[1-4]\b|(?:phase|step|stage|milestone|sprint|week|task|epic|feature|story|release|version)\b)/i;
const NAMES_PROSE =
  /^[\W\d]*(?:about|overview|introduction|summary|background|context|vision|(?:non.)?goals?|notes?|references?|resources|links|glossary|legend|(?:table of )?contents|principles|risks|assumptions|out of scope|change ?log|contributing|license)\W*$/i;

/**
 * Tells a plan's work from its explanations, and makes the explanations text of the item above them.
 * In a plan with checkboxes, the boxes and what holds them are the work. Without any, all headings and bullets are.
 * Returns the top-level sections that hold no work: they are documents.
 */
export function foldProse(outline: Outline, headlineOf: (item: Item) => Headline, remarks: Remark[]): Item[] {
  const marked = new Set<Outline>();
  let hasBoxes = false;
  const mark = (item: Item): boolean => {
    const { box, fields } = headlineOf(item);
    hasBoxes ||= /^\[.?\]\s/.test(item.line.content);
    const holdsMarked = item.children.map(mark).includes(true);
    // A tick in a list of explanations is decoration, unless the plan has no other way to show status.
    const isDecoration = item.line.kind === "bullet" && !item.line.content.startsWith("[");
    if (holdsMarked || (box && !isDecoration) || Object.keys(fields).length > 0) marked.add(item);
    return marked.has(item);
  };
  outline.children.forEach(mark);

  const isWork = (item: Item, parent?: Item): boolean => {
    if (marked.has(item)) return true;
    const { title } = headlineOf(item);
    if (item.line.kind === "bullet") return !hasBoxes || (parent !== undefined && listsWork(parent));
    if (NAMES_PROSE.test(title)) return false;
    return !hasBoxes || NAMES_WORK.test(title) || linesUnder(item).every(({ content }) => !content) || listsWork(item);
  };
  /** A section such as "Backlog" or "Done" that is nothing but a list. */
  const known = new Map<Item, boolean>();
  const listsWork = (item: Item): boolean => {
    if (!known.has(item)) {
      const isNamedList = item.line.kind === "heading" && headlineOf(item).box !== undefined;
      known.set(item, isNamedList && !item.children.some((child) => marked.has(child)));
    }
    return known.get(item)!;
  };

  const docs: Item[] = [];
  const visit = (holder: Outline, parent?: Item): void => {
    holder.children = holder.children.filter((item) => {
      if (isWork(item, parent)) {
        visit(item, item);
        return true;
      }
      const isHeading = item.line.kind === "heading";
      const where = `line ${item.line.number}: ${headlineOf(item).title}`;
      if (isHeading && !parent) {
        remarks.push({ what: "A section with no work in it became a document", item: where });
        docs.push(Object.assign(item, { text: linesUnder(item), children: [] }));
        return true;
      }
      const what = isHeading ? "A section with no work in it" : "A bullet with no checkbox";
      remarks.push({ what: `${what} is kept as its parent's text`, item: where });
      for (const line of [item.line, ...linesUnder(item)]) holder.text.push(line);
      return false;
    });
    holder.text.sort(byNumber);
  };
  visit(outline);
  return docs;
}

const byNumber = (a: TextLine, b: TextLine): number => a.number - b.number;

function linesUnder(item: Item): TextLine[] {
  return [...item.text, ...item.children.flatMap((child) => [child.line, ...linesUnder(child)])].sort(byNumber);
}
