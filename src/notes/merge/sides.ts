/** What two people made of one `base`. Where nothing else decides between them, `first` wins. */
export interface Sides<T> {
  readonly base: T;
  readonly first: T;
  readonly second: T;
}

export type Side = "first" | "second";

export const otherSide = (side: Side): Side => (side === "first" ? "second" : "first");

export function mapSides<T, U>({ base, first, second }: Sides<T>, map: (value: T) => U): Sides<U> {
  return { base: map(base), first: map(first), second: map(second) };
}

/** The side to take, or undefined if each changed the value in its own way. */
export function changedSide<T>({ base, first, second }: Sides<T>): Side | undefined {
  return first === second || second === base ? "first" : first === base ? "second" : undefined;
}

/** For a value that is not worth a question. */
export function mergeValue<T>(sides: Sides<T>): T {
  return sides[changedSide(sides) ?? "first"];
}

/** Has what either side added, and lacks what either removed. */
export function mergeSets<T>(sides: Sides<readonly T[]>, keyOf: (item: T) => unknown = (item) => item): T[] {
  const { base, first, second } = mapSides(sides, (items) => new Set(items.map(keyOf)));
  const stays = (key: unknown): boolean => !base.has(key) || (first.has(key) && second.has(key));
  return [...sides.first, ...sides.second.filter((item) => !first.has(keyOf(item)))].filter((item) =>
    stays(keyOf(item)),
  );
}
