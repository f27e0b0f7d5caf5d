import { LIMITS } from "../../domain/limits";
import { Refusal } from "../../domain/refusal";
import { readCheckbox } from "./checkbox";
import { readFields } from "./fields";
import { outdent, readLines, type OutlineLine } from "./lines";

/** A line of description. A line of criteria has a `finalText`, which goes into the note unchanged. */
export interface TextLine extends OutlineLine {
  readonly finalText?: string;
}

/** A heading or a bullet, with what stands under it. */
export interface OutlineItem {
  readonly line: OutlineLine;
  text: TextLine[];
  children: OutlineItem[];
}

/** The whole outline. Its text is what comes before the first item. */
export type Outline = Omit<OutlineItem, "line">;

const CRITERIA = /^[*_]{0,2}(done when|acceptance criteria)[*_:]{0,4}$/i;
const CHECKBOX = /^\[[ xX]\]\s/;

export const hasBox = ({ line }: OutlineItem): boolean => readCheckbox(line.content).box !== undefined;
export const byLineNumber = (a: OutlineLine, b: OutlineLine): number => a.number - b.number;
export const isCriteriaLabel = (text: string): boolean => CRITERIA.test(text);

/**
 * Gives every line to one item. Headings nest by rank; bullets by indentation, however much of it people use.
 * With `keepsLists`, a list that a description introduces stays part of it.
 */
export async function readItems(markdown: string, keepsLists = false): Promise<Outline> {
  const lines = await readLines(markdown);
  const outline: Outline = { text: [], children: [] };
  const headings: OutlineItem[] = [];
  let bullets: OutlineItem[] = [];
  let owner = outline;

  const bulletAround = (line: OutlineLine) => bullets.findLast((bullet) => bullet.line.indent < line.indent);
  const open = (line: OutlineLine, stack: OutlineItem[], parent: Outline) => {
    const item: OutlineItem = { line, text: [], children: [] };
    parent.children.push(item);
    stack.push(item);
    if (headings.length + bullets.length > LIMITS.depth + 1) {
      throw new Refusal("over-limit", `Line ${line.number} is nested more than ${LIMITS.depth} levels deep.`);
    }
    return item;
  };
  const ownerOfText = (line: OutlineLine, followsText: boolean): Outline => {
    const around = bulletAround(line);
    if (around) return around;
    if (followsText) return owner;
    if (headings.length === 0) return bullets[0] ?? outline;
    bullets = [];
    return headings.at(-1)!;
  };

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.kind === "underline") continue;
    const label = line.kind === "verbatim" ? null : CRITERIA.exec(line.content);
    if (label) {
      owner = ownerOfText(line, line.kind === "text" && lines[at - 1]?.kind !== "blank");
      const criteria = criteriaAfter(lines, at);
      const margin = criteria.find(({ kind }) => kind === "bullet")?.indent ?? line.indent;
      const gap = owner.text.at(-1)?.content ? "\n" : "";
      owner.text.push({ ...line, finalText: `${gap}## ${label[1]}` });
      for (const each of criteria) {
        if (each.kind !== "underline") owner.text.push({ ...each, finalText: outdent(each.text, margin) });
      }
      at += criteria.length;
    } else if (line.kind === "heading" && !bulletAround(line)) {
      bullets = [];
      while (headings.length > 0 && headings.at(-1)!.line.rank >= line.rank) headings.pop();
      owner = open(line, headings, headings.at(-1) ?? outline);
    } else if (line.kind === "bullet") {
      // One column is how `9.` and `10.` are lined up, not a level.
      const slack = /^\s*\d/.test(line.text) ? 1 : 0;
      while (bullets.length > 0 && bullets.at(-1)!.line.indent + slack >= line.indent) bullets.pop();
      owner = open(line, bullets, bullets.at(-1) ?? headings.at(-1) ?? outline);
    } else {
      if (line.kind === "text" || line.kind === "heading") owner = ownerOfText(line, lines[at - 1]?.kind !== "blank");
      const list = owner === outline || !keepsLists ? [] : listAfter(lines, at);
      owner.text.push(line, ...list);
      at += list.length;
    }
  }
  return outline;
}

const INTRODUCES_LIST = /:[*_]{0,2}$/;
const INTRODUCES_ITEMS = /\b(?:(?:sub-?)?(?:task|item|epic|feature)s|stories|parts|children|breakdown|to ?do)[*_:]*$/i;

/** The plain bullets right after a line such as "Keys:". With a box, fields or criteria, they are items after all. */
function listAfter(lines: OutlineLine[], labelAt: number): OutlineLine[] {
  const label = lines[labelAt]!;
  if (label.kind !== "text" || !INTRODUCES_LIST.test(label.content) || INTRODUCES_ITEMS.test(label.content)) return [];
  const start = labelAt + (lines[labelAt + 1]?.kind === "blank" ? 2 : 1);
  const first = lines[start];
  if (first?.kind !== "bullet" || first.indent < label.indent) return [];
  const isNumbered = (line: OutlineLine): boolean => /^\s*\d/.test(line.text);
  const isItem = (line: OutlineLine): boolean =>
    readCheckbox(line.content).box !== undefined || Object.keys(readFields(line.content).fields).length > 0;
  let end = start;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at]!;
    const isNext = line.kind === "bullet" && line.indent === first.indent;
    if (line.kind === "blank") continue;
    if (isCriteriaLabel(line.content) && line.indent > first.indent) return [];
    // A gap ends the list, so that the item's own children can follow it.
    const followsGap = at > start && lines[at - 1]!.kind === "blank" && !isNumbered(line);
    if (isNext ? isItem(line) || followsGap || isNumbered(line) !== isNumbered(first) : line.indent <= first.indent)
      break;
    end = at + 1;
  }
  return end === start ? [] : lines.slice(labelAt + 1, end);
}

/** The list under a "Done when" label. After checkboxes, a plain bullet beside them is the next item. */
function criteriaAfter(lines: OutlineLine[], labelAt: number): OutlineLine[] {
  const label = lines[labelAt]!;
  const leastIndent = label.kind === "bullet" ? label.indent + 1 : label.indent;
  let first: OutlineLine | undefined;
  let end = labelAt + 1;
  for (; end < lines.length; end++) {
    const line = lines[end]!;
    if (line.kind === "blank" || line.kind === "verbatim" || line.kind === "underline") continue;
    if (line.kind === "heading" || line.indent < leastIndent || isCriteriaLabel(line.content)) break;
    if (!first) {
      if (line.kind === "bullet") first = line;
    } else if (line.indent <= first.indent) {
      const isSameKind = CHECKBOX.test(line.content) || !CHECKBOX.test(first.content);
      if (line.kind !== "bullet" || line.indent < first.indent || !isSameKind) break;
    }
  }
  return lines.slice(labelAt + 1, end);
}

/** An item's description. One that is wholly a quote loses its `>`: that is how bullets are kept as text. */
export function descriptionOf({ text }: Outline): string {
  const prose = text.filter((line) => line.finalText === undefined && line.content);
  const margin = prose[0]?.indent ?? 0;
  const isQuoted = prose.every((line) => line.content.startsWith(">"));
  const lines = text.map(
    (line) => line.finalText ?? (isQuoted ? line.text.replace(/^\s*> ?/, "") : outdent(line.text, margin)),
  );
  return lines
    .join("\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}
