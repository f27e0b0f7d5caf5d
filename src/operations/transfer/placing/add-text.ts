import { bodyOf } from "../../../domain/note";
import type { Item } from "../../../domain/plan/item";
import { addCriteria } from "../../../notes/add-criteria";
import { boxesIn } from "../../../notes/boxes";
import { criteriaIn } from "../../../notes/criteria";
import { appendToDescription } from "../../../notes/log";
import { appendParagraph, sectionsOf } from "../../../notes/prose";
import { PlanChange } from "../../../store/plan-change";
import { boxKey } from "../../life-cycle/boxes";
import { lines } from "../../text-format";

const withoutTick = (line: string): string => line.trim().replace(/\[[^\]]\]/, "[ ]");

/** From 0, if the note has every line of the text, to 1. */
export function shareOfNewLines(item: Item, text: string): number {
  const known = new Set(bodyOf(item.note).split("\n").map(withoutTick));
  const all = text.split("\n").map(withoutTick).filter(Boolean);
  return all.filter((line) => !known.has(line)).length / (all.length || 1);
}

/**
 * Adds the paragraphs that a note lacks, above its log, and the boxes that it lacks to its own list.
 * Ticking a box does not make its line a new one.
 */
export function addText(change: PlanChange, item: Item, text: string): boolean {
  const before = bodyOf(item.note);
  const known = new Set(before.split("\n").map(withoutTick)).add("");
  const isNew = (line: string): boolean => !known.has(withoutTick(line));
  const hasList = criteriaIn(before).some(({ isRework }) => !isRework);
  const parts = text.split(/^(?=## )/m).filter((part) => part.split("\n").some(isNew));
  const newProseIn = (part: string): string =>
    lines(
      ...part
        .split("\n")
        .slice(1)
        .filter((line) => isNew(line) && boxesIn(line.trim()).length === 0),
    );
  const joinsList = (part: string): boolean => hasList && part.startsWith("## ") && criteriaIn(part).length > 0;
  const listed = new Set(criteriaIn(before).map((box) => boxKey(box.text)));
  const boxes = parts.filter(joinsList).flatMap((part) => criteriaIn(part).map((box) => box.text));
  const newBoxes = boxes.filter((box) => !listed.has(boxKey(box)));
  const paragraphs = parts.map((part) => (joinsList(part) ? newProseIn(part) : part)).join("");

  if (paragraphs) change.editBody(item, (body, eol) => addParagraphs(body, paragraphs, eol));
  if (newBoxes.length > 0) change.editBody(item, (body, eol) => addCriteria(body, newBoxes, eol, "criteria"));
  return bodyOf(item.note) !== before;
}

/** Plain text goes above the heading of the boxes, since below it, it would read as part of their list. */
function addParagraphs(body: string, addition: string, eol: string): string {
  const [box] = addition.startsWith("## ") ? [] : criteriaIn(body);
  const list = box && sectionsOf(body).findLast(({ start }) => start < box.at);
  if (!list || criteriaIn(body.slice(list.contentStart, list.end)).length > 0)
    return appendToDescription(body, addition, eol);
  return appendParagraph(body.slice(0, list.start), addition, eol) + eol + body.slice(list.start);
}
