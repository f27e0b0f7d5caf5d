import { makeRepository } from "../support/repository";
import { shop } from "../support/vault";

/** A vault on `main` with 1,000 open tasks. On the branch `later` they are done, and there is one more. */
export function branchWithManyChanges() {
  const tasks = (status: string) =>
    Object.fromEntries(Array.from({ length: 1_000 }, (_, at) => [`Task ${at}`, { parent: "Checkout", status }]));
  const vault = makeRepository(shop({ Checkout: { type: "epic" }, ...tasks("todo") }));
  vault.git("switch", "-c", "later");
  vault.commit("Work", shop({ ...tasks("done"), "Last task": { type: "epic" } }));
  vault.git("switch", "main");
  return vault;
}
