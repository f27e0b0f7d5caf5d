import { execSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkedShop, CART, rule, TESTS } from "../checks/checked-shop";
import { BRIDGE, environment } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";

describe.each(HOSTS)("checks in %s", (_, openView) => {
  test("are shown, edited and trusted, and an agent's weakening waits on the person", async () => {
    const notes = {
      "Shop/Requirements/Cents.md": rule({ id: "r-cents000" }, "Whole cents."),
      "Shop/Requirements/Polite.md": rule({}, "Say please."),
    };
    const { repository, vault, agent } = checkedShop({ isTrusted: false, notes });
    repository.commit("Test cents", { "test/cents.js": "// r-cents000\n" });
    copyFileSync(BRIDGE, join(repository.path, ".vault-architect.cjs"));
    const [{ call }, { page, view, open }] = await Promise.all([agent(environment()), openView(vault, "requirements")]);
    const row = (title: string) => view.locator(".va-requirement", { hasText: title });
    await row("Cents").getByRole("img", { name: "Named in a test" }).waitFor();
    await row("No lodash").getByRole("img", { name: "Forbidden pattern" }).waitFor();
    await row("Frozen schema").getByRole("img", { name: "Read-only files" }).waitFor();
    await row("Polite").getByText("Not enforced").click();

    const checks = view.getByRole("region", { name: "Checks" });
    const add = async (kind: string, text: string) => {
      await checks.getByRole("button", { name: "Add a check" }).click();
      await choose(page, kind);
      await page.getByRole("dialog").getByRole("textbox").fill(text);
      await page.keyboard.press("Enter");
    };
    await add("Forbidden pattern…", "(?<!please )go");
    await page.getByRole("alert").getByText("looks behind").waitFor();
    await page.getByRole("dialog").getByRole("textbox").fill("shut up ");
    await page.keyboard.press("Enter");
    await expect.poll(() => vault.properties("Polite").forbid).toEqual(["shut up "]);
    await add("Command…", TESTS);
    await checks.getByText("Not trusted").waitFor();

    await call("start_task", { node: "Cart" });
    await call("complete_task", CART);
    await call("update_requirement", { requirement: "Polite", forbid: [], append: "Unless it is late." });
    const proposal = view.getByRole("article", { name: "Proposal" });
    await proposal.getByText("would no longer hold").waitFor();
    expect(await proposal.locator("dd").allTextContents()).toEqual(["Polite", "Unless it is late.", "(none)"]);

    const trust = await checks.locator(".va-command-to-copy code").textContent();
    execSync(`${trust} --yes`, { cwd: repository.path, env: environment() });
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await checks.getByText("Not trusted").waitFor({ state: "detached" });

    const activity = await open("activity");
    await activity.getByRole("article", { name: "Review: Cart" }).getByText("Not verified", { exact: true }).waitFor();
    await activity.getByRole("article", { name: "Proposal" }).getByRole("button", { name: "Accept" }).click();
    await expect.poll(() => vault.read("Polite")).toContain("Unless it is late.");
    expect(vault.properties("Polite").forbid).toBeUndefined();
    await page.keyboard.press("ControlOrMeta+z");
    await page.locator(".notice", { hasText: "Undid: accepted Weaker checks" }).getByRole("button").click();
    await page.locator(".notice", { hasText: "Redid: accepted Weaker checks" }).waitFor();

    await activity.getByRole("article", { name: "Review: Cart" }).locator(".va-note-link").first().click();
    await call("complete_task", CART);
    const inspector = page.locator(".va-inspector");
    await inspector.getByText(`Checks passed at ${repository.git("rev-parse", "--short=7", "HEAD")}`).waitFor();
    await inspector.getByRole("button", { name: "Shop", exact: true }).click();
    await inspector.getByRole("button", { name: `Remove ${TESTS}` }).click();
    await expect.poll(() => vault.properties("Shop").verify).toBeUndefined();
  });
});
