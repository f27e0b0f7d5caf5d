import type { Locator } from "playwright-core";
import { describe, expect, test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { TOUCH_TARGET } from "../../src/views/input/touch";
import { seriousViolations } from "../support/axe";
import { connect } from "../support/bridge";
import { exampleVault } from "../support/vault";
import { HOSTS } from "../support/view-hosts";
import { PHONE } from "./canvas/cards";

/** The example has every status. An agent at work and a workflow fill the views that it leaves empty. */
async function busyVault() {
  const vault = exampleVault();
  const agent = await connect(vault);
  await agent.call("start_task");
  await agent.call("start_workflow", { title: "Late returns", request: "Remind borrowers." });
  await agent.call("dispatch_research", { kind: "code", topic: "dates", questions: ["Where are due dates kept?"] });
  return vault;
}

/** Controls that are too small for a finger, and words that are broken although a wider line would hold them. */
function faultsOnPhone(view: Locator) {
  return view.evaluate((view, least) => {
    const small = [...view.querySelectorAll("button, select, summary, textarea, input:not([type=checkbox]), .va-scope")]
      .map((control) => ({ control, box: control.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0 && Math.min(box.width, box.height) < least - 0.5)
      .map(({ control }) => `small: ${control.outerHTML.slice(0, 120)}`);
    const broken: string[] = [];
    const texts = document.createTreeWalker(view, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const { 0: word, index } of text.textContent!.matchAll(/\b\p{L}{2,15}\b/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(`broken: ${word}`);
      }
    }
    return [...small, ...broken];
  }, TOUCH_TARGET);
}

/** A view is drawn once it has some text and two looks at it agree. */
async function drawn(view: Locator) {
  let last = "";
  const isSteady = async () => last === (last = await view.innerHTML()) && last.length > 500;
  await expect.poll(isSteady, { interval: 150 }).toBe(true);
}

describe.each(HOSTS)("in %s", (_, openView) => {
  test("axe-core finds no serious violation in any view or in a dialog, light or dark", async () => {
    const { page, view, open } = await openView(await busyVault(), "wbs", { reducedMotion: "reduce" });
    const found: string[] = [];
    const check = async (name: string) =>
      found.push(...(await seriousViolations(page)).map((each) => `${name}, ${each}`));
    await view
      .locator(".va-box[data-status=in-progress]")
      .first()
      .click({ position: { x: 16, y: 36 } });
    await page.keyboard.press("Delete");
    await page.getByRole("dialog").waitFor();
    await check("a dialog");
    await page.keyboard.press("Escape");
    for (const { type } of VIEWS) {
      await drawn(await open(type));
      await check(type);
    }
    expect(found).toEqual([]);
  });

  test("on a phone, every view's controls are large enough for a finger, and no word is broken", async () => {
    const vault = await busyVault();
    const { open } = await openView(vault, "wbs", PHONE);
    const found: string[] = [];
    for (const { type } of VIEWS) {
      const view = await open(type);
      await drawn(view);
      found.push(...(await faultsOnPhone(view)).map((each) => `${type}: ${each}`));
    }
    expect(found).toEqual([]);
  });
});
