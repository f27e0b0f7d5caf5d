import type { Lesson, Requirement } from "../plan/item";
import type { Plan } from "../plan/plan";

/** Up to three decisions in force or lessons that clearly bear on a person's prompt, best first. Most prompts get none. */
export async function recall(plan: Plan, prompt: string): Promise<(Requirement | Lesson)[]> {
  // The word lists take a few milliseconds to prepare, which no other call should pay.
  const { clearMatches } = await import("./clear-matches");
  return clearMatches(plan, prompt);
}
