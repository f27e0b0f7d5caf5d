const NONE: readonly never[] = [];
/** Far more would overflow the stack. */
const MAX_ARGUMENTS = 10_000;

/** A list of values for each key. */
export class Multimap<K, V> {
  private readonly lists = new Map<K, V[]>();

  get(key: K): readonly V[] {
    return this.lists.get(key) ?? NONE;
  }

  /** Returns whether the key had a value already. */
  add(key: K, value: V): boolean {
    const list = this.lists.get(key);
    if (list) list.push(value);
    else this.lists.set(key, [value]);
    return list !== undefined;
  }

  delete(key: K, value: V): void {
    const list = this.lists.get(key) ?? [];
    removeFrom(list, value);
    if (list.length === 0) this.lists.delete(key);
  }

  forEach(visit: (values: readonly V[], key: K) => void): void {
    this.lists.forEach(visit);
  }

  entries(): Iterable<[K, readonly V[]]> {
    return this.lists.entries();
  }
}

export function removeFrom<V>(list: V[], value: V): void {
  const at = list.lastIndexOf(value);
  if (at >= 0) list.splice(at, 1);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** `Array.flat` at a tenth of its cost, which shows in every call on a large plan. */
export function flatten<V>(lists: readonly (readonly V[])[]): V[] {
  let all: V[] = [];
  for (let at = 0; at < lists.length; at += MAX_ARGUMENTS) all = all.concat(...lists.slice(at, at + MAX_ARGUMENTS));
  return all;
}

export function sameList<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}
