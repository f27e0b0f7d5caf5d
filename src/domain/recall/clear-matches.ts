import { requirementsInForce } from "../inheritance";
import { memoize } from "../memoize";
import { LESSON, type Item, type Lesson, type Requirement } from "../plan/item";
import { memoizeByVersion, type Plan } from "../plan/plan";
import { passagesIn } from "./passages";
import { RecallIndex } from "./recall-index";
import { scoreEntries } from "./score";

const MAX_RESULTS = 3;
/** A little less than one uncommon word of a title. Lower finds more, and interrupts more often for nothing. */
const MIN_SCORE = 0.85;
/** Beside a strong match, a weak one is only noise. */
const MIN_SHARE_OF_BEST = 0.4;

/** One index for the life of a plan. It updates itself. */
const indexOf = memoize(
  () => 0,
  (plan: Plan) => new RecallIndex(plan),
);
const inForce = memoizeByVersion((plan) => new Set<Item>(requirementsInForce(plan)));

/** The work of `recall`. A note counts by the one passage of the prompt that bears on it most. */
export function clearMatches(plan: Plan, prompt: string): (Requirement | Lesson)[] {
  const index = indexOf(plan);
  index.update();
  const matches = scoreEntries(index, passagesIn(prompt))
    .filter(([{ item }, score]) => score >= MIN_SCORE && (LESSON.has(item) || inForce(plan).has(item)))
    .sort((a, b) => b[1] - a[1]);
  const strong = matches.filter(([, score]) => score >= matches[0]![1] * MIN_SHARE_OF_BEST);
  return [...new Set(strong.map(([{ item }]) => item))].slice(0, MAX_RESULTS);
}
