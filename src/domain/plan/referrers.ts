import type { Item } from "./item";
import { targetsOf } from "./linking";
import { formerKeysOf, keysOf, keysOfTarget } from "./names";

/** Which notes link to which names. It is built when first asked, since most sessions never rename or delete. */
export class Referrers {
  private byKey: Map<string, Set<Item>> | undefined;

  constructor(private readonly items: () => Iterable<Item>) {}

  /** The notes with a link that could mean this one. */
  of(item: Item): Set<Item> {
    if (!this.byKey) {
      this.byKey = new Map();
      for (const each of this.items()) this.add(each);
    }
    return new Set(
      [...keysOf(item.note), ...formerKeysOf(item.note)].flatMap((key) => [...(this.byKey?.get(key) ?? [])]),
    );
  }

  add(item: Item): void {
    const { byKey } = this;
    if (byKey) for (const key of keysIn(item)) byKey.set(key, (byKey.get(key) ?? new Set<Item>()).add(item));
  }

  remove(item: Item): void {
    if (this.byKey) for (const key of keysIn(item)) this.byKey.get(key)?.delete(item);
  }
}

const keysIn = (item: Item): string[] => targetsOf(item.note).flatMap(keysOfTarget);
