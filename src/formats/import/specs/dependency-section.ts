import { idFinder } from "./ids";
import { findParts, isHeading, partsIn, plain, sentenceOf, type Part } from "./parts";
import { taskIdsIn } from "./task-order";
import { storiesIn } from "./user-stories";
import { allWork, type Work } from "./work";

const phasesIn = idFinder(String.raw`Phase \d+(?:\.\d+)*`);

const WAITS = "depends? on|dependent on|relies on|builds on|blocked by|after|requires?";
const PRECEDES = "blocks?|before";
const CLAUSE_END = String.raw` [-–—] |[;.](?: |$)|\b(?:but|can|may|independent|parallel|${PRECEDES})|$`;
/** From a word of order to the end of its clause. */
const ORDER = new RegExp(String.raw`\b(no |not |may )?(?:(${WAITS})|${PRECEDES})\b(.*?)(?=${CLAUSE_END})`, "gi");

/**
 * Follows sentences such as "T008 blocks T009" and "US2 depends on US1" under "Dependencies". They matter only between
 * parallel neighbours, since other work is in a row already.
 */
export function followDependencySection(file: Part, feature: Work, stories: ReadonlyMap<string, Work>): void {
  const all = allWork([feature]);
  const byId = new Map(all.toReversed().map((work) => [work.id, work]));
  const parents = new Map(all.flatMap((parent) => parent.children.map((child) => [child, parent] as const)));
  const named = (text: string): Work[] => [
    ...storiesIn(text).flatMap((number) => stories.get(number) ?? []),
    ...[...phasesIn(text), ...taskIdsIn(text)].flatMap((id) => byId.get(id) ?? []),
  ];
  const link = (earlier: readonly Work[], later: readonly Work[]): void => {
    for (const work of later.filter(({ isParallel }) => isParallel)) {
      const isNeighbour = (other: Work) => other.isParallel && parents.get(other) === parents.get(work);
      work.waitsFor?.push(
        ...earlier.filter((other) => isNeighbour(other) && !later.includes(other) && !other.waitsFor?.includes(work)),
      );
    }
  };
  const sections = findParts(file, (part) => isHeading(part) && /^\W*(?:task )?dependenc/i.test(part.text));
  for (const item of sections.flatMap(partsIn).filter(({ kind }) => kind === "item")) {
    const sentence = plain(sentenceOf(item));
    for (const { 1: denial, 2: waits, 3: clause = "", index } of sentence.matchAll(ORDER)) {
      if (denial) continue;
      // The subject is the label, as in "US2: Can start after US1", or else what the clause begins with.
      const start = sentence.slice(0, index);
      const starts = [/^.*?(?=: )/.exec(start)?.[0] ?? "", ...start.split(/[;.] /).reverse()];
      const subject = starts
        .map((text) => named(text.split(/ (?:with|of|on|after|[-–—]) /)[0]!))
        .find(({ length }) => length);
      if (waits) link(named(clause), subject ?? []);
      else link(subject ?? [], named(clause));
    }
  }
}
