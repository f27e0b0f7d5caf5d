import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator } from "playwright-core";
import { describe, expect, test } from "vitest";
import { connect } from "../support/bridge";
import { HOSTS } from "../support/view-hosts";
import { makeVault } from "../support/vault";
import { branchWithManyChanges } from "./branches";
import { VAULT } from "./changes";

/** From now on, keeps the element's text each time that anything in it is redrawn. */
async function recordRedraws(element: Locator) {
  const texts = await element.evaluateHandle((watched) => {
    const seen: (string | null)[] = [];
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => seen.push(watched.textContent)).observe(watched, everything);
    return seen;
  });
  return () => texts.jsonValue();
}

/** In hundredths of a second. Only Linux tells. */
function cpuOf(pid: number) {
  if (process.platform !== "linux") return 0;
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

describe.each(HOSTS)("a view that is open in %s", (_host, open) => {
  test("follows a branch switch of 1,000 notes without redrawing for each", async () => {
    const vault = branchWithManyChanges();
    const { view } = await open(vault, "wbs");
    const epic = view.getByRole("treeitem", { name: "Checkout" });
    const redraws = await recordRedraws(epic);
    vault.git("switch", "later");
    // The stand-in for Obsidian fetches each note over a socket, which is slow on a busy machine.
    await epic.and(view.locator("[data-status=done]")).waitFor({ timeout: 90_000 });
    await view.getByRole("treeitem", { name: "Last task" }).waitFor();
    // Normally once, as `debounce.test.ts` shows, but a busy machine can stall for longer than a view waits.
    expect(new Set(await redraws()).size).toBeLessThan(100);
  });

  test("is not redrawn, and no file is written, while nothing happens", async () => {
    const vault = makeVault(VAULT);
    const [{ view }, agent] = await Promise.all([open(vault, "wbs"), connect(vault)]);
    await agent.call("start_task", { node: "Filters" });
    await view.locator("[data-status=in-progress]", { hasText: "Filters" }).waitFor();
    const redraws = await recordRedraws(view);
    const activity = async () => ({
      redraws: (await redraws()).length,
      // A folder's time shows a file that came and went.
      times: fs
        .readdirSync(vault.path, { recursive: true })
        .map((path) => fs.statSync(join(vault.path, `${path}`)).ctimeMs),
    });
    // Whatever polls or ticks never gives a quiet spell as long as this.
    const quietSpell = async () => {
      const [before, cpu] = [await activity(), cpuOf(agent.pid)];
      await sleep(1_500);
      expect(await activity()).toEqual(before);
      expect(cpuOf(agent.pid)).toBe(cpu);
    };
    await expect.poll(() => quietSpell().then(() => "quiet"), { timeout: 20_000 }).toBe("quiet");
  });
});
