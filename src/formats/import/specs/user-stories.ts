import type { SourceFile } from "../../imported-plan";
import { findParts, isHeading, partsIn, partsOf, plain, sentenceOf } from "./parts";
import { allWork, type Work } from "./work";

const storiesIn = (text: string): string[] =>
  [...text.matchAll(/\b(?:User Story|US) ?(\d+)/gi)].map(([, number]) => number!);

/** In a translated file only the labels, such as `[US2]`, say which story a phase is. */
function labelOfTasks({ children }: Work): string | undefined {
  const labels = new Set(allWork(children).flatMap(({ title }) => /\[US(\d+)\]/.exec(title)?.[1] ?? []));
  return labels.size === 1 ? [...labels][0] : undefined;
}

/** From "depends on" or "after" to the end of that clause. */
const WAITS =
  /\b(no |not |may )?(?:depends on|relies on|builds on|after|requires)\b(.*?)(?= [-–—] |[;.](?: |$)|\b(?:but|can|may|independent|parallel)|$)/gi;

/** Spec Kit's user stories are taken by priority, and wait for each other only where the "Dependencies" section says so. */
export function orderUserStories(phases: readonly Work[], tasksFile: SourceFile | undefined): void {
  const stories = new Map<string, Work>();
  for (const phase of phases.filter(({ status }) => !status)) {
    const [number, rank] = [storiesIn(phase.title)[0] ?? labelOfTasks(phase), /\bP(\d)\b/.exec(phase.title)?.[1]];
    if (!number || !rank) continue;
    stories.set(number, phase);
    phase.isParallel = true;
    phase.priority = rank <= "1" ? "P1" : rank === "2" ? "P2" : "P3";
  }
  const sections = findParts(partsOf(tasksFile), (part) => isHeading(part) && /^\W*dependencies/i.test(part.text));
  for (const item of sections.flatMap(partsIn).filter(({ kind }) => kind === "item")) {
    const sentence = plain(sentenceOf(item));
    for (const { 1: denial, 2: clause = "", index } of sentence.matchAll(WAITS)) {
      if (denial) continue;
      const story = stories.get(storiesIn(sentence.slice(0, index))[0] ?? "");
      const others = storiesIn(clause).flatMap((number) => stories.get(number) ?? []);
      story?.waitsFor?.push(...others.filter((other) => other !== story));
    }
  }
}
