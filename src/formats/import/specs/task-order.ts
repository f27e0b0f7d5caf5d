import { groupBy } from "../../../domain/multimap";
import { idFinder, normalId, numbersIn, TASK_ID } from "./ids";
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

/**
 * Puts optional parts beside their task where they would misstate it. If it has no others, it is itself the required
 * work, which a parent would not be offered for. If it is ticked, they would open it again.
 */
function withOwnWork(work: Work): Work[] {
  const { status, children } = work;
  if (!status || status === "draft" || status === "cancelled" || (status === "done" && isFinished(work))) return [work];
  if (children.every(({ isOptional }) => isOptional)) return [work, ...children.splice(0)];
  const open = children.filter((child) => !isFinished(child));
  if (status !== "done" || !open.every(({ isOptional }) => isOptional)) return [work];
  work.children = children.filter(isFinished);
  return [work, ...open];
}

/** A task whose required parts are all parallel is parallel itself. A heading is not: phases keep their order. */
export function markParallelParents(tasks: readonly Work[]): void {
  for (const work of allWork(tasks).reverse()) {
    const required = work.children.filter(({ isOptional }) => !isOptional);
    if (work.status && required.length > 0 && required.every(({ isParallel }) => isParallel)) work.isParallel = true;
  }
}

const DEPENDS =
  /(?<!\b(?:no|not) )\b(?:depends(?: on)?|dependencies|blocked by)[*_]*:?[*_]*\s\[?((?:[^\n;).]|\.(?=\d))+)/gi;
/** What follows is no dependency, as in "Depends on: T001 | Blocks: T005". */
const OTHER_RELATION = /\b(?:(?:un)?blocks|blocking|enables|before|(?:required|needed|used) by|parallel)\b.*/i;
/** A list may have ids of its own kind, such as `AUTH-012`. */
const OWN_ID = String.raw`[A-Z]{1,10}(?:-[A-Z]{1,10})?-?\d+(?:\.\d+)*[a-z]?`;
const STARTS_WITH_ID = new RegExp(String.raw`^\[?(${OWN_ID})\b`);
const ownIdsIn = idFinder(OWN_ID);
export const taskIdsIn = idFinder(TASK_ID);

function idsInList(list: string): string[] {
  if (/^phases?\s/i.test(list)) return numbersIn(list).map((number) => `PHASE${number}`);
  return /^(?:tasks? )?\d[\d.]*(?:[,_\]]|\s*$| and )/i.test(list) ? numbersIn(list) : ownIdsIn(list);
}

/** Follows words such as "depends on T012" and "Depends on: Phase 1". */
export function linkStatedOrder(tasks: readonly Work[]): void {
  const all = allWork(tasks);
  const byId = groupBy(
    all,
    ({ id, title, status }) => id ?? (status && normalId(STARTS_WITH_ID.exec(title)?.[1] ?? "")),
  );
  const above = new Set<Work>();
  let waitsForLater = false;
  for (const work of all) {
    const lists = [...`${work.title}\n${work.body}`.matchAll(DEPENDS)];
    const ids = lists.flatMap(([, list = ""]) => idsInList(list.replace(OTHER_RELATION, "")));
    const isRelated = (other: Work): boolean => allWork([other]).includes(work) || allWork([work]).includes(other);
    work.waitsFor = ids.flatMap((id) => byId.get(id)?.[0] ?? []).filter((other) => !isRelated(other));
    waitsForLater ||= work.waitsFor.some((other) => !above.has(other));
    above.add(work);
  }
  if (waitsForLater) dropContradictedOrder(tasks);
}

/** Where open work waits for something further down, the stated order counts, and that of the file doesn't. */
export function dropContradictedOrder(siblings: readonly Work[]): void {
  const places = new Map(siblings.flatMap((sibling, at) => allWork([sibling]).map((work) => [work, at] as const)));
  let reach = -1;
  siblings.forEach((sibling, at) => {
    const awaited = allWork([sibling]).flatMap((work) => (isFinished(work) ? [] : (work.waitsFor ?? [])));
    for (const work of awaited.filter((each) => !isFinished(each))) {
      const place = places.get(work) ?? -1;
      if (place > at) reach = Math.max(reach, place);
    }
    if (at <= reach) sibling.isParallel = true;
    if (sibling.children.length > 0) dropContradictedOrder(sibling.children);
  });
}
