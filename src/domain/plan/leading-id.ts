import { foldName } from "../paths";
import type { Item, Kind } from "./item";
import type { Plan } from "./plan";

/** Such as `T002`, `FR-001a` or `1.2`. A plain word or number is no id. */
const LEADING_ID = /^(\p{L}[\p{L}\d._-]*\d\p{L}?|\d+(?:\.\d+)+)[:.]?(?:\s|$)/u;

const leadingIdOf = (title: string): string => foldName(LEADING_ID.exec(title)?.[1] ?? "");

/** The notes whose title begins with this whole id, as an import leaves the ids of its source. */
export function withLeadingId<T extends Item>(plan: Plan, kind: Kind<T>, name: string): T[] {
  const id = leadingIdOf(name);
  if (!id || id !== foldName(name)) return [];
  return [...plan.items()].filter(kind.has).filter(({ title }) => leadingIdOf(title) === id);
}
