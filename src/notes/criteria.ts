import { boxIn, type Box } from "./boxes";
import { headingIn, proseLines } from "./prose";

/** A checkbox under "Done when" or "Acceptance criteria". */
export type Criterion = Box;

const LABEL = /^[\s*_]*(?:done\swhen|acceptance\scriteria)[\s*_:]*$/i;
const BOLD_LINE = /^\*\*[^*]+\*\*:?$/;
/** A label that is not a heading ends at the next heading of any level. */
const LABEL_LEVEL = 7;

export function criteriaIn(body: string): Criterion[] {
  const criteria: Criterion[] = [];
  let within: number | undefined;
  for (const line of proseLines(body)) {
    const heading = headingIn(line.text);
    const level = heading?.level ?? LABEL_LEVEL;
    if (LABEL.test(heading?.title ?? line.text.replace(/^\s*[-*+] /, ""))) within = level;
    else if (within !== undefined && level <= within && (heading || BOLD_LINE.test(line.text))) within = undefined;
    const box = within === undefined ? undefined : boxIn(line);
    if (box?.text) criteria.push(box);
  }
  return criteria;
}

export function tick(body: string, criteria: readonly Criterion[]): string {
  const open = new Set(criteria.filter(({ ticked }) => !ticked).map(({ at }) => at));
  return body.replace(/\[\s\]/g, (box, at: number) => (open.has(at + 1) ? "[x]" : box));
}
