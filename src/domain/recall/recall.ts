import { requirementsInForce } from "../inheritance";
import type { Lesson, Requirement } from "../plan/item";
import type { Plan } from "../plan/plan";
import { isNamedBy, termsIn } from "../text-search";

const MAX_RESULTS = 3;

/** Up to three decisions or lessons that clearly bear on a person's prompt, best first. Most prompts get none. */
export async function recall(plan: Plan, prompt: string): Promise<(Requirement | Lesson)[]> {
  const terms = termsIn(prompt.slice(0, 2_000)).filter(({ source }) => source.length > 4);
  return [...requirementsInForce(plan), ...plan.lessons]
    .filter(({ note }) => terms.filter((term) => isNamedBy(note, [term])).length > 1)
    .slice(0, MAX_RESULTS);
}
