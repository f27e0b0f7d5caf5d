import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { STATE_FOLDER } from "../../src/store/storage";
import { connect } from "../support/bridge";
import { NEVER, obsidianOn, shows, smallShop } from "./support";

// The Mac's watches are simulated with Linux's.
describe.runIf(process.platform === "linux")("the plugin's watch of the journal", () => {
  test.each([
    ["Linux", false],
    ["a Mac", true],
  ])("on %s it follows a journal that is made later, deleted and made again", async (_, mac) => {
    const vault = smallShop();
    const [agent, { open }] = await Promise.all([connect(vault), obsidianOn(vault, { mac, lag: NEVER })]);
    const view = await open("wbs");
    await shows(view, "Cart");

    for (const title of ["Receipts", "Refunds"]) {
      await agent.call("build_hierarchy", { outline: `- ${title}`, parent: "Checkout" });
      await shows(view, title);
      rmSync(join(vault.path, STATE_FOLDER), { recursive: true });
    }
  });

  test("on a Mac it is opened once, so that Obsidian loses none of its own events", async () => {
    const vault = smallShop();
    const agent = await connect(vault);
    await agent.call("start_task", { node: "Cart" });
    const { page, open } = await obsidianOn(vault, { mac: true });
    await shows(await open("wbs"), "Cart");

    const diary = Array.from({ length: 100 }, (_, day) => `Day ${day}.md`);
    for (const path of diary) {
      await agent.call("log_progress", { node: "Cart", text: path });
      vault.write(path, "Words");
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    const unlisted = () =>
      page.evaluate((paths) => paths.filter((path) => !window.app.vault.getFileByPath(path)), diary);
    await expect.poll(unlisted).toEqual([]);
    const calls = await page.evaluate(() => window.app.diskCalls.filter(({ name }) => name.endsWith("watch")));
    // A read that meets the agent's change watches its ticket for the lock. A file's watch disturbs no other.
    const ofTickets = calls.filter(({ args: [, path] }) => String(path).includes("/lock/")).map(({ args: [id] }) => id);
    expect(calls.filter(({ args: [id] }) => !ofTickets.includes(id))).toHaveLength(1);
  });
});
