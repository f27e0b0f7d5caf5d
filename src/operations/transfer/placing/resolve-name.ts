import { labelOf, NODE, type Item, type Kind } from "../../../domain/plan/item";
import { matchesFor } from "../../find-notes";
import type { Placement, PlacementError } from "./placement";

/**
 * The note that `from` means by a name: a key of the imported plan, or a title or id in the plan. Of several with one
 * title, a sibling is meant, or else the one in the imported plan.
 */
export function resolveName<T extends Item>(
  { change, placed, imported, created, matched, errors }: Placement,
  kind: Kind<T>,
  name: string,
  from: Item,
  ifMissing: PlacementError["kind"],
): T | undefined {
  const keyed = placed.get(name) ?? imported.get(name);
  if (keyed && kind.has(keyed)) return keyed;
  const all = matchesFor(change.plan, kind, name);
  const others = all.filter((item) => item !== from);
  const siblings = others.filter((item) => NODE.has(item) && NODE.has(from) && item.parent === from.parent);
  const inImport = others.filter((item) => created.has(item) || matched.has(item));
  const meant = [all, siblings, inImport, others].find((items) => items.length === 1)?.[0];
  if (meant) return meant;
  const known = all.filter((item) => !created.has(item)).slice(0, 5);
  const choices = known.length > 0 ? ` (${known.map(labelOf).join("; ")})` : "";
  errors.push({ kind: all.length > 0 ? "ambiguous name" : ifMissing, item: `${from.title} → ${name}${choices}` });
  return undefined;
}
