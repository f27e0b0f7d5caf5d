import { cpSync } from "node:fs";
import { test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { connect } from "../support/bridge";
import { choose, openInBrowser } from "../support/view-hosts";
import { makeVault } from "../support/vault";

const folder = process.env.IMAGES ?? "docs/images";

/** Not a test: `npm run screenshots` draws the pictures of the docs from the example vault. */
test.each(VIEWS.map(({ type }, at) => [type, at % 2 ? "dark" : "light"] as const))(
  "%s, %s",
  async (type, colorScheme) => {
    const vault = makeVault();
    cpSync("example-vault", vault.path, { recursive: true });
    const agent = await connect(vault);
    await agent.call("start_task");
    if (type === "activity") {
      await agent.call("remember", { text: "The loan tests need the library's own time zone: run them with TZ set." });
    }
    if (type === "workflow") {
      await agent.call("start_workflow", {
        title: "Late returns",
        request: "Remind borrowers, and charge for late tools.",
      });
      const ask = (kind: string, topic: string, question: string) =>
        agent.call("dispatch_research", { kind, topic, questions: [question] });
      await ask("code", "loan-dates", "Where are due dates kept, and in which time zone?");
      await ask("web", "text-messages", "What does a reminder by text message cost?");
      const summary = "Due dates are whole days in the library's own time zone, on the loan itself.";
      await agent.call("submit_research", { kind: "code", topic: "loan-dates", summary, detail: summary });
    }

    const { page } = await openInBrowser(vault, type, { colorScheme, viewport: { width: 1440, height: 900 } });
    if (type !== "inspector") {
      // A view fits itself to its room when it opens.
      await page.getByRole("button", { name: "Inspector" }).click();
      await page.evaluate((type) => localStorage.removeItem(`view:${type}`), type);
      await page.reload();
    }
    if (type === "inspector") await page.locator(".va-box[data-status=in-review] .va-box-title").first().click();
    if (type === "board") {
      await page.getByRole("button", { name: "Lanes" }).click();
      await choose(page, "Lanes by epic");
    }
    if (type === "requirements") await page.locator(".va-scope").getByText("Checkout", { exact: true }).click();
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1_500);
    await page.screenshot({ path: `${folder}/${type}.png` });
  },
);
