import { useLayoutEffect, useReducer } from "preact/hooks";
import type { LineComment } from "../../operations/review/send-back";
import type { ItemProps } from "../view";

export type Place = Omit<LineComment, "text">;

export interface Comments {
  /** With those that are open, and still empty. */
  readonly all: readonly LineComment[];
  readonly written: readonly LineComment[];
  set(place: Place, text: string): void;
  remove(...places: readonly Place[]): void;
}

/** A task's card and its diff may be open side by side. */
const redraws = new Set<(action: number) => void>();

export function isSamePlace(a: Place, b: Place): boolean {
  return a.line === b.line && a.path === b.path && a.isRemoved === b.isRemoved && a.code === b.code;
}

/** The comments on a task's lines. They are kept on this device as they are typed, until a verdict takes them along. */
export function useComments({ host, plan, item }: ItemProps): Comments {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    redraws.add(redraw);
    return () => void redraws.delete(redraw);
  }, []);
  const key = `comments:${plan.project.id}:${item.ref}`;
  const read = (): LineComment[] => JSON.parse(host.loadLocal(key) ?? "[]") as LineComment[];
  const without = (places: readonly Place[]): LineComment[] =>
    read().filter((each) => !places.some((place) => isSamePlace(each, place)));
  const save = (comments: LineComment[]): void => {
    host.saveLocal(key, JSON.stringify(comments.sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line)));
    for (const each of redraws) each(0);
  };
  const all = read();
  return {
    all,
    written: all.filter(({ text }) => text.trim()),
    set: (place, text) => save([...without([place]), { ...place, text }]),
    remove: (...places) => save(without(places)),
  };
}
