import { formatPhrase, listPhrase, phrase, type Audience, type Phrase } from "../../domain/phrase";
import type { MergedPlans } from "./merge-plans";
import type { Adjustment } from "./plan-merge";

const MAX_ADJUSTMENTS = 10;

const WORDING: Record<Adjustment["kind"], (adjustment: Adjustment) => Phrase> = {
  renamed: ({ note, value }) => phrase`Both sides used the name of ${note}, so its file is now ${value}.`,
  restored: ({ note }) => phrase`${note} was deleted on one side, and is back with a note that needs it.`,
  reactivated: ({ note }) =>
    phrase`${note} was retired when its nodes were deleted. It has a node again, and is no longer retired.`,
  level: ({ note, value }) => phrase`${note} is now on the level ${value}, to fit its place.`,
  review: ({ note }) => phrase`${note} is in review: one side finished it while the other added criteria.`,
  unlinked: ({ note, value }) => phrase`${note} no longer links to "${value}", which was deleted.`,
};

/** All that a merge did beyond combining the two sides, a sentence each. */
export function mergeReportLines(merged: Omit<MergedPlans, "changes">, audience: Audience = "agent"): string[] {
  const { lostStarts, questions, adjustments } = merged;
  const more = adjustments.length - MAX_ADJUSTMENTS;
  return [
    lostStarts.length > 0 &&
      phrase`Another clone got to ${listPhrase(lostStarts)} first. The log and commits from here are kept.`,
    questions.length > 0 &&
      phrase`Some changes conflict, so a note may not say what was written here. A person is asked in: ${listPhrase(questions)}.`,
    ...adjustments.slice(0, MAX_ADJUSTMENTS).map((each) => WORDING[each.kind](each)),
    more > 0 && `The merge made ${more} more such changes.`,
  ].flatMap((line) => (line ? formatPhrase(line, audience) : []));
}
