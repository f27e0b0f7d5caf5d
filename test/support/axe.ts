import axe, { type AxeResults, type RunOptions } from "axe-core";
import type { Page } from "playwright-core";

/** A theme changes only colours, so the second one needs only the rules about those. */
const RULES_BY_THEME: Record<string, RunOptions> = {
  dark: { runOnly: ["color-contrast", "link-in-text-block"] },
  light: {},
};

/** The serious and critical violations that axe-core finds on the screen, dark and then light. */
export async function seriousViolations(page: Page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const found: string[] = [];
  for (const [theme, rules] of Object.entries(RULES_BY_THEME)) {
    const { violations } = await page.evaluate(
      ({ theme, rules }): Promise<AxeResults> => {
        for (const each of ["light", "dark"]) document.body.classList.toggle(`theme-${each}`, each === theme);
        // In Obsidian, the window around the views is the stand-in's.
        const scope = window.app ? ".va-view, .va-dialog" : document;
        return window.axe.run(scope, { ...rules, resultTypes: ["violations"] });
      },
      { theme, rules },
    );
    for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical")) {
      found.push(
        ...nodes.slice(0, 5).map((node) => `${theme}, ${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`),
      );
    }
  }
  return found;
}
