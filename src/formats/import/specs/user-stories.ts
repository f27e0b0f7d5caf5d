import { allWork, type Work } from "./work";

export const storiesIn = (text: string): string[] =>
  [...text.matchAll(/\b(?:User Story|US) ?(\d+)/gi)].map(([, number]) => number!);

/** In a translated file only the labels, such as `[US2]`, say which story a phase is. */
function labelOfTasks({ children }: Work): string | undefined {
  const labels = new Set(allWork(children).flatMap(({ title }) => /\[US(\d+)\]/.exec(title)?.[1] ?? []));
  return labels.size === 1 ? [...labels][0] : undefined;
}

/** Spec Kit's user stories are taken by priority, and not in a row. Returns them by number. */
export function markUserStories(phases: readonly Work[]): Map<string, Work> {
  const stories = new Map<string, Work>();
  for (const phase of phases.filter(({ status }) => !status)) {
    const [number, rank] = [storiesIn(phase.title)[0] ?? labelOfTasks(phase), /\bP(\d)\b/.exec(phase.title)?.[1]];
    if (!number || !rank) continue;
    stories.set(number, phase);
    phase.isParallel = true;
    phase.priority = rank <= "1" ? "P1" : rank === "2" ? "P2" : "P3";
  }
  return stories;
}
