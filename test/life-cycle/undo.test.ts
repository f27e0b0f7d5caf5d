import { expect, test } from "vitest";
import { refusalOfPerson } from "../../src/domain/life-cycle/transitions";
import { STATUSES } from "../../src/domain/vocabulary";
import { link, shop } from "../support/vault";
import { openShop } from "./shop";

test("undo and redo walk a person's own changes, past an agent's and a command's under the same name", async () => {
  const { person, as, storage, text } = await openShop("- Cart\n- Payment\n- Stock");
  const others = [as({ role: "agent", name: "owner", process: "7" }), as({ role: "shell", name: "owner" })];
  const notes = () => [text("Cart"), text("Payment")];
  const states = [notes()];
  for (const [at, node] of ["Cart", "Payment"].entries()) {
    await person("update_node", { node, priority: "P1" });
    await others[at]("update_node", { node: "Stock", append: `Remark ${at}` });
    states.push(notes());
  }
  const stock = text("Stock");
  for (const [step, state] of Object.entries([1, 0, 1, 2, 1, 2, 1, 0, 1])) {
    const from = states.findIndex((each) => each.join() === notes().join());
    await person(state < from ? "undo_change" : "redo_change");
    expect(notes(), `step ${step}`).toEqual(states[state]);
  }
  expect(text("Stock")).toBe(stock);
  expect(await person("get_changes", { limit: 2 })).toMatch(/redid: updated Cart[^]*undid: updated Cart/);

  await person("update_node", { node: "Cart", priority: "P3" });
  expect(await person.refusal("redo_change")).toBe("There is nothing to redo.");
  await others[0]("update_node", { node: "Cart", append: "The agent's." });
  const before = storage.snapshot();
  expect(await person.refusal("undo_change")).toContain("has changed since");
  expect(storage.snapshot()).toEqual(before);
});

test("a change names its entry, which holds whole lines", async () => {
  const { person, read } = await openShop("- Cart");
  await person("update_node", { node: "Cart", priority: "P1" });
  const { change } = await read("update_node", { node: "Cart", priority: "P3" });
  const path = "Shop/Nodes/Cart.md";
  expect(await read("get_change", { change: change.id })).toEqual({
    files: [{ from: path, to: path, before: "priority: P1\n", after: "priority: P3\n" }],
  });
  expect((await read("update_node", { node: "Cart", priority: "P3" })).change).toBeUndefined();
});

test("a status is offered to a person exactly if setting it is not refused", async () => {
  for (const own of STATUSES) {
    for (const child of [undefined, "todo", "in-review", "done", "cancelled"]) {
      const nodes = {
        Cart: { type: "task", status: own },
        ...(child && { Part: { parent: link("Cart"), status: child } }),
      };
      for (const status of STATUSES) {
        const { person } = await openShop(undefined, shop(nodes, { levels: ["task"] }));
        const isOffered = await person.session.store.read(
          ({ plans: [plan] }) => !refusalOfPerson(plan, plan.roots[0], status),
        );
        const { isError } = await person.attempt("bulk_update_nodes", { nodes: ["Cart"], status });
        expect(isOffered, `${own} over ${child} to ${status}`).toBe(!isError);
      }
    }
  }
});

test("moving the last card out of a lane says that the lane has become a task", async () => {
  const { person } = await openShop("- Sales\n  - Cart\n  - Tax\n- Stock", shop());
  const move = (node: string) => person("move_card", { node, parent: "Stock", release: "none" });
  expect(await move("Cart")).not.toContain("Sales");
  expect(await move("Tax")).toContain("Has nothing below it any more, and so counts as a task: Sales");
});
