import { describe, expect, test } from "vitest";
import { checkoutVault, FOLDER, RESEARCH, started } from "../../operations/workflow/started";
import { choose, HOSTS } from "../../support/view-hosts";

describe.each(HOSTS)("in %s", (_host, open) => {
  test("an empty view starts a workflow", async () => {
    const vault = checkoutVault();
    const { page, view } = await open(vault, "workflow");
    await view.getByRole("button", { name: "Start a workflow" }).click();
    await page.getByLabel("Title", { exact: true }).fill("Payment retries");
    await page.getByLabel("What do you want?").fill("Retry <img src=x onerror=alert(1)>");
    await page.keyboard.press("Escape");
    await view.getByRole("button", { name: "Start a workflow" }).click();
    await page.getByLabel("Begin with").selectOption("A product brief");
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await view.getByText("It is the product manager's turn").waitFor();
    expect(await view.locator(".va-next-step code").textContent()).toBe(
      "vault-architect workflow run --agent-command COMMAND",
    );
    expect(await view.locator("[aria-current=step]").textContent()).toBe("Brief");
    expect(vault.read(`${FOLDER}/01_product_management/prompt.md`)).toContain("Retry <img src=x");
    expect(await view.locator("[onerror]").count()).toBe(0);
  });

  test("a node's menu starts one on that node, with its description as the request", async () => {
    const vault = checkoutVault();
    const { page, view } = await open(vault, "requirements");
    await view.getByRole("treeitem", { name: "Checkout" }).click({ button: "right" });
    await choose(page, "Start a workflow…");
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await page.locator(".va-workflow").getByText("Taking the money.").waitFor();
    expect(vault.properties("Checkout design")).toMatchObject({ phase: "architecting", node: "[[Checkout]]" });
  });

  test("research cards fill in live, an open fold stays open, and the architecture is rendered", async () => {
    const { vault, agent, dispatch, submit } = await started();
    const { view } = await open(vault, "workflow");
    const card = (name: string) => view.getByRole("article", { name });
    await dispatch("code", "charges");
    await dispatch("web", "queues");
    await card("code-charges").getByText("What about charges?").waitFor();
    await submit("code", "charges");
    await card("code-charges").getByText("All about charges.").waitFor();
    await card("code-charges").getByText("Detail").click();

    vault.write(`${RESEARCH}/web-queues/done`, "");
    await card("web-queues").getByText("No summary").waitFor();
    await card("web-queues").getByRole("button", { name: "Cancel this research" }).click();
    await card("web-queues").getByText("Cancelled").waitFor();
    await agent.call("submit_architecture", { text: "## Due charges\nA table." });
    await view.getByRole("heading", { name: "Due charges" }).waitFor();
    expect(await card("code-charges").getByText("Evidence.").isVisible()).toBe(true);
  });

  test("a person ends the implementation early, and approves it", async () => {
    const { vault, agent, advance, phase } = await started();
    await agent.call("submit_architecture", { text: "A" });
    await advance("plan_written");
    const { page, view } = await open(vault, "workflow");
    await view.getByRole("button", { name: "End implementation" }).click();
    await page.getByText("1 task will stay unfinished").waitFor();
    await page.getByRole("button", { name: "End", exact: true }).click();
    await view.getByText("It was ended with 1 of 1 task unfinished.").waitFor();

    await agent.call("start_workflow", { title: "Coupons", request: "R" });
    await view.getByRole("button", { name: "Approve" }).click();
    await expect.poll(() => view.locator("[aria-current=step]").textContent()).toBe("Done");
    expect(phase()).toBe("done");
  });
});
