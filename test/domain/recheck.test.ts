import { expect, test } from "vitest";
import { flaggedWork } from "../../src/domain/recheck";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { titles } from "../support/plan";
import { link, note, shop } from "../support/vault";

test("a flag comes when a note in another subtree changes where a rule's link leads", async () => {
  const storage = new MemoryStorage({
    ...shop({ Web: { type: "epic" }, Cart: { type: "task", parent: link("Web") }, Tax: { type: "epic", id: "n-tax" } }),
    "Shop/Requirements/Prices.md": note(
      { type: "requirement", kind: "CON", status: "active", applies_to: link("Web") },
      "As in [[Tax]].",
    ),
  });
  const { store, call } = sessionOver(storage);
  const flagged = () => store.read(({ plans }) => titles([...flaggedWork(plans[0]).keys()]));
  await call("start_task", { node: "Cart" });
  await call("update_node", { node: "Tax", title: "VAT" });
  expect(await flagged()).toEqual([]);

  storage.edit("Shop/Nodes/VAT.md", note({ type: "epic", id: "n-other" }));
  expect(await flagged()).toEqual(["Cart"]);
});
