import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { splice } from "../../notes/properties/patch";
import { appendParagraph, asLines, sectionsOf, type Section } from "../../notes/prose";
import type { PlanChange } from "../../store/plan-change";
import { requireRevision } from "../revision";
import { clip } from "../text-format";

export interface TextEdit {
  readonly text?: string;
  readonly revision?: string;
  readonly append?: string;
  /** Confines the edit to the text under one heading. */
  readonly section?: string;
}

export function findSection(body: string, name: string): Section {
  const sections = sectionsOf(body);
  const wanted = name.replace(/^#+\s*/, "").toLowerCase();
  const exact = sections.filter(({ title }, at) => title.toLowerCase() === wanted || `${at + 1}` === wanted);
  const matches = exact.length > 0 ? exact : sections.filter(({ title }) => title.toLowerCase().includes(wanted));
  if (matches.length === 1) return matches[0] as Section;
  const choices = (matches.length > 0 ? matches : sections).slice(0, 100);
  const list = choices.map((each) => `\n${sections.indexOf(each) + 1}. ${clip(each.title, 100)}`).join("");
  const reason = matches.length > 0 ? `Several sections fit "${name}".` : `There is no section "${name}".`;
  throw new Refusal("bad-input", `${reason} ${list ? `Name one by its number:${list}` : "The text has no headings."}`);
}

/** Drops the section's own heading, which agents often send back with the text. */
function belowHeading(text: string, { title }: Section): string {
  const [first] = sectionsOf(text);
  const repeats = first?.title.toLowerCase() === title.toLowerCase() && text.slice(0, first.start).trim() === "";
  return repeats ? text.slice(first.contentStart) : text;
}

/** Replaces or adds to a note's body. Replacing needs the revision that the caller read. */
export function editText(change: PlanChange, item: Item, { text, revision, append, section }: TextEdit): void {
  if (text === undefined && !append?.trim()) return;
  if (text !== undefined) requireRevision(bodyOf(item.note), revision);
  change.editBody(item, (body, eol) => {
    const found = section ? findSection(body, section) : undefined;
    const span = { start: found?.contentStart ?? 0, end: found?.end ?? body.length };
    let content =
      text === undefined ? body.slice(span.start, span.end) : asLines(found ? belowHeading(text, found) : text, eol);
    if (append?.trim()) content = appendParagraph(content, append, eol);
    const lead = span.start > 0 && body[span.start - 1] !== "\n" ? eol : "";
    return splice(body, span, lead + content + (span.end < body.length ? eol : ""));
  });
}
