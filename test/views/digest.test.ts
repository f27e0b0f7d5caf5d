import { describe, expect, test } from "vitest";
import { connect } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, makeVault, note, shop } from "../support/vault";

describe.each(HOSTS)("the digest in %s", (host, openView) => {
  test("opens Activity with what happened, counts what waits, and remembers what was seen", async () => {
    const task = { type: "task", release: link("v1") };
    const vault = makeVault({
      ...shop({ Cart: task, Tax: task, Login: task }),
      "Shop/Releases/v1.md": note({ type: "release" }),
    });
    const [agent, { page, view }] = await Promise.all([connect(vault), openView(vault, "activity")]);
    const digest = view.getByRole("region", { name: "Digest" });
    const finished = digest.getByRole("group", { name: "Finished" });
    await digest.getByText("No finished work").waitFor();
    await agent.call("complete_task", { node: "Cart", summary: "<b>Totals</b>" });
    await agent.call("remember", { text: "Prices are in cents." });
    await agent.call("block_task", { node: "Login", reason: "Which provider?" });
    await finished.getByText("<b>Totals</b>").waitFor();
    await digest.getByRole("group", { name: "Lessons" }).getByText("Prices are in cents").waitFor();
    await digest.getByRole("figure", { name: "Burn-up of v1" }).getByText("1/3 done · 1 in this period").waitFor();
    const counts =
      host === "serve"
        ? [page.getByRole("tab", { name: "Activity, 1 waiting on you" })]
        : [page.locator('[data-title="Activity (1)"]'), page.getByText("1/3 done · 1 waiting on you")];
    for (const count of counts) await count.waitFor();

    await digest.getByRole("button", { name: "Mark as seen" }).click();
    await finished.waitFor({ state: "detached" });
    await agent.call("complete_task", { node: "Tax", summary: "Rates." });
    await page.reload();
    await finished.getByText("Rates.").waitFor();
    expect(await finished.getByText("Cart").count()).toBe(0);
    // The mark is the machine's, so a command and a restarted server have it too.
    expect(await agent.call("get_project_context", { digest: "last" })).toMatch(/Finished \(1\)\n- Tax/);

    await digest.getByRole("button", { name: "Since you last looked" }).click();
    await choose(page, "Since another time…");
    await page.keyboard.type("yesterday\n");
    await finished.getByText("Cart").waitFor();
  });
});
