import type { Caller } from "../domain/claims";
import { Refusal } from "../domain/refusal";
import { titleFault } from "../domain/titles/title-rule";

export interface NewTitle {
  readonly title: string;
  readonly tags?: readonly string[];
}

const HEADING = "Titles name things, not actions. Nothing was written. Reword these and send it all again:";
const HOW_TO_QUOTE = `If such words are a thing's name, put them in quotes, as in: "Add to cart" button`;

/**
 * Refuses an agent's titles that don't name things, and adds `otherFaults` to that refusal.
 * A person's titles are accepted, and the advice is returned as hints.
 */
export function checkTitles(
  caller: Caller,
  titles: readonly NewTitle[],
  otherFaults: readonly string[] = [],
): string[] {
  const hints = titleHints(titles);
  if (hints.length === 0 || caller.role === "person") return hints;
  const lines = [HEADING, ...hints.map((hint) => `- ${hint}`), HOW_TO_QUOTE, ...otherFaults];
  throw new Refusal("bad-input", lines.join("\n"));
}

/** How to reword each title that doesn't name a thing. */
export function titleHints(titles: readonly NewTitle[]): string[] {
  return titles.flatMap(({ title, tags }) => {
    const fault = titleFault(title, tags);
    if (!fault) return [];
    const advice = fault.suggestion ? `Try "${fault.suggestion}".` : "Name the feature or the result instead.";
    return `"${title}" is ${fault.reason}. ${advice}`;
  });
}
