import { violationsText, type Violation } from "../checks/violations";
import { lines } from "../text-format";
import { MAX_HOOK_CHARS } from "./hook-call";

/** As many of the broken rules and their places as fit a hook's limit, between our own words. */
export function brokenRulesText(lead: string, violations: readonly Violation[], advice: string): string {
  const heading = `${lead} The rules are quoted from the plan's notes:`;
  const room = MAX_HOOK_CHARS - heading.length - advice.length - 2;
  const versions = [5, 3, 2, 1].map((max) => violationsText(violations, max, max));
  const text = versions.find(({ length }) => length <= room) ?? `${versions.at(-1)!.slice(0, room - 1)}…`;
  return lines(heading, text, advice);
}
