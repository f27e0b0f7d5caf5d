/** Sets a key as the newest, and drops the oldest if the map then has more than `max`. */
export function setBounded<K, V>(map: Map<K, V>, key: K, value: V, max: number): void {
  map.delete(key);
  dropOldest(map.set(key, value), max);
}

/** Adds a value as the newest, and drops the oldest if the set then has more than `max`. */
export function addBounded<T>(set: Set<T>, value: T, max: number): void {
  set.delete(value);
  dropOldest(set.add(value), max);
}

function dropOldest<K>(collection: Map<K, unknown> | Set<K>, max: number): void {
  if (collection.size > max) collection.delete(collection.keys().next().value!);
}
