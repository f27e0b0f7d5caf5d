import type { LineComment } from "../../operations/review/send-back";
import { loadDrafts, saveDrafts, useDrafts } from "../controls/drafts";
import type { ItemProps } from "../view";

export type Place = Omit<LineComment, "text">;

export interface Comments {
  /** With those that are open, and still empty. */
  readonly all: readonly LineComment[];
  readonly written: readonly LineComment[];
  at(place: Place): LineComment | undefined;
  set(place: Place, text: string): void;
  remove(...places: readonly Place[]): void;
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.line === b.line && a.path === b.path && a.isRemoved === b.isRemoved && a.code === b.code;
}

/** The comments on a task's lines. They are kept on this device as they are typed, until a verdict takes them along. */
export function commentsOn({ host, plan, item }: ItemProps): Comments {
  const key = `comments:${plan.project.id}:${item.ref}`;
  const read = (): LineComment[] => loadDrafts(host, key);
  const without = (places: readonly Place[]): LineComment[] =>
    read().filter((each) => !places.some((place) => isSamePlace(each, place)));
  const save = (comments: LineComment[]): void => {
    comments.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
    saveDrafts(host, key, comments);
  };
  const all = read();
  return {
    all,
    written: all.filter(({ text }) => text.trim()),
    at: (place) => all.find((each) => isSamePlace(each, place)),
    set: (place, text) => save([...without([place]), { ...place, text }]),
    remove: (...places) => save(without(places)),
  };
}

export function useComments(props: ItemProps): Comments {
  return useDrafts(() => commentsOn(props));
}
