import { byNumber } from "./ids";
import { isUnderWay, type Work } from "./work";

/** Teams take epics and stories out of turn. What they began, or made ready, doesn't wait for what they passed over. */
export function freeStartedWork(epic: Work): void {
  epic.isUnordered ||= isUnderWay(epic);
  let previous: Work | undefined;
  for (const story of epic.children.filter(isUnderWay)) {
    story.isUnordered = true;
    // Unless it states an order of its own, or the one before it waits for it.
    if (story.status === "todo" && previous && !previous.waitsFor?.includes(story)) story.waitsFor ??= [previous];
    if (story.status !== "in-review") previous = story;
  }
}

/** By number, but as the sprint status lists them where it does, since teams reorder that file and keep the numbers. */
export function inSprintOrder(works: readonly Work[], places: ReadonlyMap<Work, number>): Work[] {
  const listed = works.filter((work) => places.has(work)).sort((a, b) => places.get(b)! - places.get(a)!);
  return works
    .toSorted((a, b) => byNumber(a.id ?? "z", b.id ?? "z"))
    .map((work) => (places.has(work) ? listed.pop()! : work));
}
