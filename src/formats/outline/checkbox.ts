import type { Status } from "../../domain/vocabulary";

/** Also with stray spaces, or none after it. But `[x](url)` is a link, and `[]byte` is code. */
const CHECKBOX = /^\[\s?([xX✓✔✅/~*>!?-]?)\uFE0F?\s?\](?:\*?\s+|$)|^\[([ xX])\](?=\p{L})/u;

const MARKS: readonly [marks: string, Status][] = [
  ["xX✓✔✅", "done"],
  ["/~*", "in-progress"],
  ["-", "cancelled"],
];

/** The checkbox that starts an item's line, and the text after it. */
export function readCheckbox(content: string): { box?: Status; text: string } {
  const found = CHECKBOX.exec(content);
  if (!found) return { text: content };
  const mark = found[1] || found[2] || " ";
  const box = MARKS.find(([marks]) => marks.includes(mark))?.[1];
  // Each plan has its own meaning for `[!]`, `[?]` and `[>]`, so the mark stays in the title.
  return { box: box ?? "todo", text: box || mark === " " ? content.slice(found[0].length) : content };
}
