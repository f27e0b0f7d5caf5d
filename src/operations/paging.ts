import { LIMITS } from "../domain/limits";
import { Refusal } from "../domain/refusal";

/** Room for the page's own last line, and for notices after it. */
const MARGIN = 3_500;

/** One page of a reply, ending at a line end where it can. `howToContinue` is given the next page's number. */
export function pageOf(
  text: string,
  page: number,
  howToContinue: (next: number) => string,
  maxChars: number = LIMITS.replyChars,
): string {
  const size = maxChars - MARGIN;
  const starts = [0];
  for (let start = 0; text.length - start > size; starts.push(start)) {
    const lineEnd = text.lastIndexOf("\n", start + size) + 1;
    const splitsPair = /[\ud800-\udbff]/.test(text.charAt(start + size - 1));
    start = lineEnd > start + size / 2 ? lineEnd : start + size - Number(splitsPair);
  }
  requirePage(page, starts.length);
  if (starts.length === 1) return text;
  const rest = page < starts.length ? ` ${howToContinue(page + 1)}` : "";
  return `${text.slice(starts[page - 1], starts[page])}\n[Page ${page} of ${starts.length}.${rest}]`;
}

export function requirePage(page: number, pages: number): void {
  if (!Number.isInteger(page) || page > pages) throw new Refusal("bad-input", `"page" must be from 1 to ${pages}.`);
}
