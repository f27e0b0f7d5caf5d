import { candidatesFor } from "../../src/domain/plan/find";
import { NODE } from "../../src/domain/plan/item";
import { VaultIndex } from "../../src/store/vault-index";
import { shop } from "./vault";

/** A plan in memory, from the same hand-written notes that `shop` makes. */
export function planOf(...notes: Parameters<typeof shop>) {
  const index = new VaultIndex();
  for (const [path, text] of Object.entries(shop(...notes))) index.set(path, { text });
  const [plan] = index.plans;
  return { plan, node: (title: string) => candidatesFor(plan, NODE, title)[0] };
}

export const titles = (items: readonly { title: string }[]) => items.map(({ title }) => title);
