import { groupBy } from "../../../domain/multimap";
import type { Item } from "../../../domain/plan/item";
import { keyHalves, type ImportedPlan } from "../../../formats/imported-plan";

const wordsOf = (title: string): string[] => title.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

function sharesMostWords(title: string, other: string): boolean {
  const [own, others] = [wordsOf(title), wordsOf(other)];
  return own.filter((word) => others.includes(word)).length > Math.min(own.length, others.length) / 2;
}

/**
 * Files under its new key each earlier note that was moved, renumbered or reworded since. The same number alone is not
 * enough, since a list that is written anew gives its numbers to other tasks.
 */
export function followChangedKeys({ nodes, requirements }: ImportedPlan, imported: Map<string, Item>): void {
  const move = (earlier: string | undefined, key: string): void => {
    if (earlier === undefined) return;
    imported.set(key, imported.get(earlier)!);
    imported.delete(earlier);
  };
  for (const { key, formerKeys } of requirements)
    if (!imported.has(key))
      move(
        formerKeys?.find((each) => imported.has(each)),
        key,
      );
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
      move(earlier, key);
    }
  }
}
