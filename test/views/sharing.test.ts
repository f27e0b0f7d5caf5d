import { renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { makeMachine, makeTeam } from "../support/team";
import { shop } from "../support/vault";
import { HOSTS } from "../support/view-hosts";

describe.each(HOSTS)("in %s", (_host, open) => {
  test("the toolbar says what is not shared, and Sync asks before the first push, merges, and shows a failure", async () => {
    const { remote, machines } = await makeTeam(
      shop({ Cart: { type: "task", status: "todo" }, Pay: { type: "task", status: "todo" } }),
      1,
    );
    const [ann] = machines;
    const bob = makeMachine();
    await bob.sync({ remote: remote.path });
    await ann.person.call("update_node", { node: "Pay", title: "Payment" });
    await ann.sync();

    const { page, view } = await open(bob.vault, "board");
    const dialog = page.getByRole("dialog", { name: "Sync the plan" });
    await view.getByRole("button", { name: /^Synced / }).waitFor();
    bob.vault.edit("Cart", "todo", "draft");
    await view.getByRole("button", { name: "1 to sync" }).click();
    expect(await dialog.getByRole("listitem").allTextContents()).toEqual(["Cart"]);
    await dialog.getByRole("button", { name: "Sync" }).click();

    const question = page.getByRole("dialog", { name: "Push for the first time?" });
    expect(await question.textContent()).toContain(`Everyone who can read ${remote.path} will see`);
    expect(remote.text("Shop/Nodes/Cart.md")).toContain("todo");
    await question.getByRole("button", { name: "Share" }).click();
    await view.getByRole("button", { name: /^Synced / }).waitFor();
    await view.getByText("Payment").waitFor();
    expect(remote.text("Shop/Nodes/Cart.md")).toContain("draft");

    renameSync(remote.path, `${remote.path}-away`);
    await view.getByRole("button", { name: /^Synced / }).click();
    await dialog.getByRole("button", { name: "Sync" }).click();
    expect(await dialog.getByRole("alert").textContent()).toContain("Git could not fetch from");
    await dialog.getByRole("button", { name: "Cancel" }).click();
    await view.getByRole("button", { name: "Sync failed" }).waitFor();
  });
});
