import type { Status } from "../vocabulary";

interface StatusTraits {
  /** Nothing is left to do, and nothing waits for it. */
  readonly isClosed: boolean;
  /** It counts towards its parent's status and progress. */
  readonly isCounted: boolean;
  /** Set on a parent, it stays, and no work below it is offered. */
  readonly blocksChildren: boolean;
  /** Work on it has started or finished, which makes its parent `in-progress`. */
  readonly isBegun: boolean;
}

const TRAITS: Record<Status, StatusTraits> = {
  draft: { isClosed: false, isCounted: false, blocksChildren: true, isBegun: false },
  todo: { isClosed: false, isCounted: true, blocksChildren: false, isBegun: false },
  "in-progress": { isClosed: false, isCounted: true, blocksChildren: false, isBegun: true },
  blocked: { isClosed: false, isCounted: true, blocksChildren: true, isBegun: false },
  "in-review": { isClosed: false, isCounted: true, blocksChildren: false, isBegun: true },
  done: { isClosed: true, isCounted: true, blocksChildren: false, isBegun: true },
  cancelled: { isClosed: true, isCounted: false, blocksChildren: true, isBegun: false },
};

export const isClosed = (status: Status): boolean => TRAITS[status].isClosed;
export const isCounted = (status: Status): boolean => TRAITS[status].isCounted;
export const blocksChildren = (status: Status): boolean => TRAITS[status].blocksChildren;
export const isBegun = (status: Status): boolean => TRAITS[status].isBegun;
/** Like a draft: not finished, and not yet work to do. It waits for a person to make it so. */
export const isTentative = (status: Status): boolean => !isCounted(status) && !isClosed(status);
