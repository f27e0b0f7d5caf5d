import { groupBy } from "../../../domain/multimap";
import { idFinder, numbersIn, TASK_ID } from "./ids";
import { allWork, isFinished, type Work } from "./work";

/** Puts task 2.1 below task 2 where the file has them side by side. */
export function nestByNumber(siblings: readonly Work[]): Work[] {
  const top: Work[] = [];
  for (const work of siblings) {
    const last = top.at(-1);
    const isBelow = last?.status !== undefined && /^\d+$/.test(last.id ?? "") && work.id?.startsWith(`${last.id}.`);
    (isBelow ? last.children : top).push(work);
  }
  return top.flatMap(withOwnWork);
}

/** A task whose only parts are optional is itself the required work, which a parent would not be offered for. */
function withOwnWork(work: Work): Work[] {
  const isSettled = work.status === "cancelled" || (work.status === "done" && isFinished(work));
  const isOwnWork =
    work.status && work.status !== "draft" && !isSettled && work.children.every((child) => child.isOptional);
  return isOwnWork ? [work, ...work.children.splice(0)] : [work];
}

/** A task whose required parts are all parallel is parallel itself. A heading is not: phases keep their order. */
export function markParallelParents(tasks: readonly Work[]): void {
  for (const work of allWork(tasks).reverse()) {
    const required = work.children.filter(({ isOptional }) => !isOptional);
    if (work.status && required.length > 0 && required.every(({ isParallel }) => isParallel)) work.isParallel = true;
  }
}

const DEPENDS = /\b(?:depends(?: on)?|dependencies|blocked by)[*_]*:?[*_]*\s\[?((?:[^\n;).]|\.(?=\d))+)/gi;
export const taskIdsIn = idFinder(TASK_ID);

/** Follows words such as "depends on T012" and "Depends on: Phase 1". */
export function linkStatedOrder(tasks: readonly Work[]): void {
  const all = allWork(tasks);
  const byId = groupBy(all, ({ id }) => id);
  for (const work of all) {
    const ids = [...`${work.title}\n${work.body}`.matchAll(DEPENDS)].flatMap(([, list = ""]) => {
      if (/^phases?\s/i.test(list)) return numbersIn(list).map((number) => `PHASE${number}`);
      return /^(?:tasks? )?\d[\d.]*(?:[,_\]]|\s*$| and )/i.test(list) ? numbersIn(list) : taskIdsIn(list);
    });
    const isRelated = (other: Work): boolean => allWork([other]).includes(work) || allWork([work]).includes(other);
    work.waitsFor = ids.flatMap((id) => byId.get(id)?.[0] ?? []).filter((other) => !isRelated(other));
  }
}
