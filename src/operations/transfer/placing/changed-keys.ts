import { groupBy } from "../../../domain/multimap";
import type { Item } from "../../../domain/plan/item";
import { keyHalves, type ImportedPlan } from "../../../formats/imported-plan";

const wordsOf = (title: string): string[] => title.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

function sharesMostWords(title: string, other: string): boolean {
  const [own, others] = [wordsOf(title), wordsOf(other)];
  return own.filter((word) => others.includes(word)).length > Math.min(own.length, others.length) / 2;
}

/**
 * Files under its new key each earlier note whose task was renumbered or reworded since. The same number alone is not
 * enough, since a list that is written anew gives its numbers to other tasks.
 */
export function followChangedKeys({ nodes }: ImportedPlan, imported: Map<string, Item>): void {
  for (const half of ["wording", "number"] as const) {
    const current = new Set(nodes.map(({ key }) => key));
    const gone = groupBy(
      [...imported.keys()].filter((key) => !current.has(key)),
      (key) => keyHalves(key)?.[half],
    );
    gone.delete(undefined);
    for (const { key, title } of nodes.filter((node) => gone.size > 0 && !imported.has(node.key))) {
      const earlier = gone.get(keyHalves(key)?.[half])?.find((each) => {
        const item = imported.get(each);
        return item && (half === "wording" || sharesMostWords(title, item.title));
      });
      if (earlier === undefined) continue;
      imported.set(key, imported.get(earlier)!);
      imported.delete(earlier);
    }
  }
}
