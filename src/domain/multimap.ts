const NONE: readonly never[] = [];

/** Lists by key. Most keys have one value, which is held without a list around it to save time and memory. */
export class Multimap<K, V extends object | string> {
  private readonly values = new Map<K, V | V[]>();

  get(key: K): readonly V[] {
    const found = this.values.get(key);
    return found === undefined ? NONE : Array.isArray(found) ? found : [found];
  }

  /** Answers whether the key had a value already. */
  add(key: K, value: V): boolean {
    const found = this.values.get(key);
    if (found === undefined) this.values.set(key, value);
    else if (Array.isArray(found)) found.push(value);
    else this.values.set(key, [found, value]);
    return found !== undefined;
  }

  delete(key: K, value: V): void {
    const found = this.values.get(key);
    if (Array.isArray(found)) removeFrom(found, value);
    if (found === value || (Array.isArray(found) && found.length === 0)) this.values.delete(key);
  }

  *entries(): Iterable<[K, readonly V[]]> {
    for (const key of this.values.keys()) yield [key, this.get(key)];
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

/** `Array.flat`, at a tenth of its cost. */
export function flatten<V>(lists: readonly (readonly V[])[]): V[] {
  const all: V[] = [];
  for (const list of lists) for (const value of list) all.push(value);
  return all;
}
