import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { VIEWS } from "../../src/views/catalog";
import { connect } from "../support/bridge";
import { exampleVault } from "../support/vault";
import { obsidianOn } from "./support";

async function busyVault() {
  const vault = exampleVault();
  const agent = await connect(vault);
  await agent.call("start_task");
  await agent.call("start_workflow", { title: "Late returns", request: "Charge for late tools." });
  await agent.call("dispatch_research", { kind: "code", topic: "dates", questions: ["Where are they kept?"] });
  return vault;
}

/** Focuses one control of each kind, and returns the kinds that have neither an outline nor another shadow then. */
function kindsWithoutFocusRing(view: Locator) {
  return view.evaluate((view) => {
    const controls = [...view.querySelectorAll<HTMLElement>("button, a, summary, input, textarea, select")];
    const kinds = new Map(
      controls
        .filter((control) => control.checkVisibility() && control.tabIndex >= 0 && !control.matches(":disabled"))
        .map((control) => [`${control.localName}.${control.className}`, control]),
    );
    if (kinds.size === 0) throw new Error("The view has no controls");
    const lacksRing = (control: HTMLElement) => {
      control.blur();
      const shadow = getComputedStyle(control).boxShadow;
      control.focus();
      const { outlineStyle, boxShadow } = getComputedStyle(control);
      return outlineStyle === "none" && boxShadow === shadow;
    };
    return [...kinds].filter(([, control]) => lacksRing(control)).map(([kind]) => kind);
  });
}

test("every kind of control shows the keyboard's focus under Obsidian's style sheet", async () => {
  const { page, open, openNote } = await obsidianOn(await busyVault());
  await openNote("Toolshed/Nodes/Checkout.md");
  for (const { type } of VIEWS) {
    const view = await open(type);
    await view.locator("button").first().waitFor();
    await page.keyboard.press("Tab");
    expect.soft(await kindsWithoutFocusRing(view), type).toEqual([]);
  }
});

test.each([
  ["a desktop", false],
  ["an iPhone", true],
])("on %s, what is there to be read can be selected, and what is dragged can't", async (_, phone) => {
  const { open, openNote } = await obsidianOn(await busyVault(), { phone });
  const selecting = (element: Locator) => element.first().evaluate((element) => getComputedStyle(element).userSelect);
  await openNote("Toolshed/Nodes/Checkout.md");
  const inspector = await open("inspector");
  expect.soft(await selecting(inspector.locator(".va-markdown"))).toBe("text");
  expect.soft(await selecting(inspector.locator(".va-inherited p"))).toBe("text");
  expect.soft(await selecting(inspector.locator("button"))).toBe("none");

  const dragged = {
    wbs: ".va-box",
    board: ".va-story-title",
    "story-map": ".va-story-title",
    requirements: ".va-scope",
    "mind-map": ".va-branch",
  };
  for (const [type, selector] of Object.entries(dragged)) {
    expect.soft(await selecting((await open(type)).locator(selector)), type).toBe("none");
  }
});
