import { isUnderWay, type Work } from "./work";

/** Teams take epics and stories out of turn. What they began, or made ready, doesn't wait for what they passed over. */
export function freeStartedWork(epic: Work): void {
  epic.isUnordered = isUnderWay(epic);
  let previous: Work | undefined;
  for (const story of epic.children.filter(isUnderWay)) {
    story.isUnordered = true;
    if (story.status === "todo" && previous) story.waitsFor = [previous];
    if (story.status !== "in-review") previous = story;
  }
}
