import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { dirname } from "node:path";
import { onTestFinished, test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { BRIDGE, connect, environment, type Agent } from "../support/bridge";
import { TestRepository } from "../support/repository";
import { choose, openInBrowser } from "../support/view-hosts";
import { exampleVault, makeVault, type TestVault } from "../support/vault";

const folder = process.env.IMAGES ?? "docs/images";

/** The example has no code, so this writes some for the task in hand. Returns the task's title. */
async function handInCode(vault: TestVault, agent: Agent) {
  const node = "Search ignores accents";
  const code = new TestRepository(dirname(vault.path));
  const search = (imports: string, words: string) =>
    `import { db } from "./db";\n${imports}\n/** The tools whose name or description has all the words. */\nexport function search(query: string) {\n  if (!query.trim()) return [];\n  const words = ${words}.split(/\\s+/);\n  return db.all("select * from tool_index where tool_index match ?", words.join(" "));\n}\n`;
  await agent.call("pause_task", { node });
  code.git("init", "-b", "main");
  code.git("config", "user.email", "test@example.com");
  code.commit("Search by keyword", { ".gitignore": "/plan/\n", "src/search.ts": search("", "query") });
  code.git("switch", "-c", "accents");
  await agent.call("start_task", { node });
  code.commit("Fold accents in a search", {
    "src/search.ts": search('import { fold } from "./text";\n', "fold(query)"),
    "src/text.ts":
      '/** Lower case, without accents. */\nexport function fold(text: string) {\n  return text.normalize("NFD").replace(/\\p{M}/gu, "").toLowerCase();\n}\n',
  });
  const summary = "A query is folded to plain letters before it is looked up.";
  await agent.call("complete_task", { node, summary, checked: ["all"], review: true });
  return node;
}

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
    const reviewed = type === "review" ? await handInCode(vault, agent) : undefined;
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
    if (reviewed) {
      await page.getByRole("button", { name: "in review" }).first().click();
      await choose(page, reviewed);
      await page.getByRole("button", { name: "added line 7" }).first().click();
      await page.keyboard.type("Tool names are folded too, or “Sage” won't find “Säge”.");
    }
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1_500);
    await page.screenshot({ path: `${folder}/${type}.png` });
  },
);

test("run", async () => {
  const vault = exampleVault();
  const code = new TestRepository(dirname(vault.path));
  code.git("init", "-b", "main");
  code.commit("Start", { ".gitignore": "/plan/\n" });
  const steps = ["> Read src/loans.ts", "> Edit src/loans.ts", "Now the tests.", "> Bash npm test", "> check_work"];
  const agent = `printf '%s\\n' ${steps.map((step) => `"${step}"`).join(" ")}; sleep 60`;
  const run = spawn(process.execPath, [BRIDGE, "run", "--agent-command", agent], {
    cwd: code.path,
    env: environment(),
  });
  const ended = once(run, "exit");
  onTestFinished(async () => void (run.kill(), await ended));
  const { page, view } = await openInBrowser(vault, "activity", { viewport: { width: 1440, height: 700 } });
  await page.getByRole("button", { name: "Inspector" }).click();
  await view.getByText("check_work").nth(1).waitFor();
  await page.screenshot({ path: `${folder}/run.png` });
});
