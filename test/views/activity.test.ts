import { describe, expect, test } from "vitest";
import { connect } from "../support/bridge";
import { HOSTS } from "../support/view-hosts";
import { link, makeVault, note, shop } from "../support/vault";

const HOSTILE = "<img src=x onerror=alert(1)>";
const tasks = (...titles: string[]) => Object.fromEntries(titles.map((title) => [title, { type: "task" }]));

describe.each(HOSTS)("the activity view in %s", (_, openView) => {
  test("lets the person settle all that waits on them", async () => {
    const vault = makeVault({
      ...shop({
        ...tasks("Payment", "Receipt", "Search"),
        Cart: { type: "task", former_names: ["Basket"] },
        Idea: { type: "epic", status: "draft", title: JSON.stringify(HOSTILE), id: "n-idea0000" },
        Orphan: { parent: link("Basket") },
      }),
      "Shop/Requirements/Cents.md": note({ type: "requirement", applies_to: link("Search") }, "Whole cents.\n"),
      "Shop/Requirements/Cookies.md": note({ type: "requirement", status: "proposed" }, "No cookies.\n"),
      "Shop/Workflows/Refunds/Refunds.md": note({ type: "workflow", phase: "completing" }),
    });
    const [agent, { page, view }] = await Promise.all([connect(vault), openView(vault, "activity")]);
    const card = (name: string) => view.getByRole("article", { name });
    const press = async (name: string, button: string) => {
      await card(name).getByRole("button", { name: button, exact: true }).click();
      await card(name).waitFor({ state: "detached" });
    };
    await agent.call("block_task", { node: "Cart", reason: "Which currency?" });
    await card("Question: Cart").getByText("Which currency?").waitFor();
    await card("Question: Cart").getByRole("textbox").pressSequentially("Eu");
    for (const node of ["Payment", "Receipt"])
      await agent.call("complete_task", { node, summary: "Built.", review: true });
    await card("Review: Receipt").getByText("Built.").waitFor();
    await page.keyboard.type("ros");
    await page.keyboard.press("Control+Enter");
    await expect.poll(() => vault.read("Cart")).toMatch(/status: todo[^]*answered: Euros/);

    await card("Question: Cart").waitFor({ state: "detached" });
    await press("Review: Payment", "Accept");
    // The second half of a slow double click lands on the card that has moved up.
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await card("Review: Receipt").getByRole("textbox").fill("Add the tax.");
    await press("Review: Receipt", "Send back");
    expect(vault.properties("Payment").status).toBe("done");
    expect(vault.read("Receipt")).toMatch(/status: todo[^]*sent back: Add the tax\./);
    expect(await agent.call("get_changes")).toMatch(/sent back Receipt[^]*accepted Payment[^]*answered Cart/);

    await agent.call("complete_task", { node: "Search", summary: "Built." });
    vault.edit("Cents", "Whole", "Half");
    await press("Recheck: Cents", "Still holds");
    expect(vault.read("Search")).toContain("rechecked against Cents");
    await press("Proposed requirement: Cookies", "Accept");
    expect(vault.properties("Cookies").status).toBe("active");
    await press("Draft", "Approve");
    expect(vault.properties("Idea").status).toBe("todo");
    await card("Problems").getByText("Shop/Nodes/Orphan.md:2").waitFor();
    await press("Problems", "Repair what is certain");
    expect(vault.properties("Orphan").parent).toBe("[[Cart]]");

    await card("Workflow: Refunds").getByRole("button", { name: "Open the workflow" }).click();
    await page.locator(".va-workflow").getByRole("button", { name: "Approve" }).waitFor();
  });

  test("shows who is at work and what changed, and undoes it", async () => {
    const vault = makeVault(shop(tasks("Cart", "Payment")));
    const [agent, { page, view }] = await Promise.all([connect(vault), openView(vault, "activity")]);
    await view.getByText("Nobody is working on anything.").waitFor();
    await agent.call("start_task", { node: "Cart", agent: "claude" });
    await agent.call("log_progress", { node: "Cart", text: HOSTILE });
    const work = view.getByRole("article", { name: "Cart" });
    await expect.poll(() => work.innerText()).toMatch(/running[^]*claude[^]*<img src=x/);
    await view.getByRole("button", { name: "2 new · Mark as seen" }).click();
    await expect.poll(() => view.locator(".is-new").count()).toBe(0);
    expect(await view.locator("img").count()).toBe(0);

    await view.getByRole("button", { name: "Undo: started Cart" }).click();
    await page.locator(".notice", { hasText: "has changed since" }).waitFor();
    await view.getByRole("button", { name: "Undo: logged on Cart" }).click();
    await view.locator(".is-undone").waitFor();
    expect(vault.read("Cart")).not.toContain(HOSTILE);
    // The undo is the person's own change.
    expect(await view.locator(".is-new").count()).toBe(0);

    await agent.kill();
    await page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await work.getByText("interrupted").waitFor();
    await work.getByRole("button", { name: "Put back in the backlog" }).click();
    await expect.poll(() => vault.properties("Cart").status).toBe("todo");
    await view.getByRole("region", { name: "Ready to start" }).getByRole("button", { name: "Payment" }).click();
    await expect.poll(() => page.locator(".va-inspector").getByLabel("Title").inputValue()).toBe("Payment");
  });

  test("names a ready task's parent, gives a draft's gist, and keeps a long proposal's buttons in sight", async () => {
    const vault = makeVault({
      ...shop({
        Cart: { type: "story" },
        Tests: { parent: link("Cart") },
        Idea: { type: "task", status: "draft", body: "## Aim\n\nA **wish** list.\n\nMore." },
      }),
      "Shop/Long.md": note({ type: "requirement", kind: "SAR", status: "proposed" }, "A reason.\n\n".repeat(100)),
    });
    const { view } = await openView(vault, "activity");
    await view.getByRole("region", { name: "Ready to start" }).getByText("Cart").waitFor();
    await view.getByText("A wish list.", { exact: true }).waitFor();
    expect((await view.getByRole("button", { name: "Accept" }).boundingBox())!.y).toBeLessThan(800);
  });

  test("marks what changed while it was closed", async () => {
    const vault = makeVault(shop(tasks("Cart", "Payment")));
    const agent = await connect(vault);
    await agent.call("start_task", { node: "Cart" });
    const { page, view, open } = await openView(vault, "activity");
    await view.getByText("started Cart").waitFor();
    await open("wbs");
    await agent.call("start_task", { node: "Payment" });
    await page.reload();
    await page.locator(".va-wbs").waitFor();
    await (await open("activity")).getByText("started Payment").waitFor();
    expect(await view.locator(".is-new").allInnerTexts()).toEqual([expect.stringContaining("started Payment")]);
  });
});
