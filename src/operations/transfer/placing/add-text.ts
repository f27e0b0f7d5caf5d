import { bodyOf } from "../../../domain/note";
import type { Item } from "../../../domain/plan/item";
import { appendToDescription } from "../../../notes/log";
import type { PlanChange } from "../../../store/plan-change";

const essence = (line: string): string => line.trim().replace(/\[[xX]\]/, "[ ]");

/** Adds the paragraphs that a note lacks, above its log. Ticking a box does not make its line a new one. */
export function addText(change: PlanChange, item: Item, text: string): boolean {
  const known = new Set(bodyOf(item.note).split("\n").map(essence)).add("");
  const isNew = (line: string) => !known.has(essence(line));
  // A new criterion needs its heading, and not the old criteria beside it.
  const addition = text
    .split(/^(?=## )/m)
    .map((part) => part.split("\n"))
    .filter((lines) => lines.some(isNew))
    .map((lines) => lines.filter((line) => isNew(line) || !/^\s*[-*+] \[.\]/.test(line)).join("\n"))
    .join("");
  if (!addition) return false;
  change.editBody(item, (body, eol) => appendToDescription(body, addition, eol));
  return true;
}
