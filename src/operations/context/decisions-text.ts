import { bullets, clip, label, type Truncated } from "../text-format";
import type { Decision } from "./context";

/** The decision's kind, title and scope, and up to `maxTextChars` of its own words. */
export function decisionLine(decision: Decision, maxTextChars: number): string {
  const words = maxTextChars > 0 && decision.text ? `: ${clip(decision.text, maxTextChars)}` : "";
  return `${decision.kind} ${label(decision)}, on ${decision.scope}${words}`;
}

/** The standing decisions within `maxChars`: in their own words while those fit, and then by title. */
export function decisionsText(decisions: Truncated<Decision>, maxChars: number): string {
  const lengthOf = (decision: Decision, maxTextChars: number): number =>
    decisionLine(decision, maxTextChars).length + 3;
  const titles = decisions.first.reduce((sum, decision) => sum + lengthOf(decision, 0), 0);
  // Titles may claim up to half of the room, so that a few long texts don't hide that the others exist.
  let room = maxChars - Math.min(titles, maxChars / 2);
  const line = (decision: Decision): string => {
    const cost = lengthOf(decision, Infinity) - lengthOf(decision, 0);
    if (cost > room) return decisionLine(decision, 0);
    room -= cost;
    return decisionLine(decision, Infinity);
  };
  return bullets(decisions, line, "get_requirements", maxChars);
}
