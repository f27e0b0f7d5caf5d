import { expect, test } from "vitest";
import { openInBrowser } from "../../support/view-hosts";
import { makeVault, note, shop } from "../../support/vault";

const fenced = (source: string) => `\`\`\`mermaid\n${source}\n\`\`\`\n`;

/** The inspector opens on the project, so the text is its description. */
async function show(text: string) {
  const vault = makeVault({
    ...shop({ "Gift cards": { type: "epic" } }),
    "Shop/Shop.md": note({ type: "project", architect: 1 }, text),
  });
  const { page, view } = await openInBrowser(vault, "inspector");
  const loaded = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  return { vault, page, view, loaded, text: view.locator(".va-markdown").first() };
}

test("links open their note, also from a table, and boxes are told from code", async () => {
  const { vault, page, view, text, loaded } = await show(
    [
      "| A | B |\n|---|---|\n| [[gift cards#Top\\|the cards]] | [again](Nodes/Gift%20cards.md) |",
      "[[Elsewhere]] and `[[code]]`",
      "```\n- [ ] code\n```",
      "> - [x] quoted",
      "1. [ ] **loose** one\n\n2. [ ] [[Gift cards]]",
    ].join("\n\n"),
  );
  for (const name of ["the cards", "again"]) {
    await text.getByRole("cell").getByRole("link", { name }).click();
    expect(await view.getByLabel("Title").inputValue()).toBe("Gift cards");
    await view.getByRole("button", { name: "Back" }).click();
  }
  await text.getByRole("link", { name: "Elsewhere" }).click();
  await page.locator(".notice", { hasText: "Elsewhere is not a note of the plan" }).waitFor();
  expect(await text.getByRole("link").count()).toBe(4);
  await text.getByRole("checkbox", { name: "loose one" }).click();
  await text.getByRole("checkbox", { name: "quoted" }).click();
  await expect.poll(() => vault.read("Shop")).toMatch(/\[ \] code[^]*\[ \] quoted[^]*\[x\] \*\*loose[^]*\[ \] \[\[/);
  expect((await loaded()).join()).not.toContain("draw-diagram");
});

test("the common diagrams are drawn in both themes, and others show their source", async () => {
  const sources = [
    "flowchart LR\n A --> B",
    "sequenceDiagram\n A->>B: hi",
    "stateDiagram-v2\n [*] --> A",
    "classDiagram\n A <|-- B",
    "erDiagram\n A ||--o{ B : has",
    "gantt\n dateFormat YYYY-MM-DD\n A :2027-01-01, 3d",
    'pie\n "A": 1',
  ];
  const { page, text } = await show([...sources, "journey\n title A", "flowchart LR\n A -->"].map(fenced).join("\n"));
  const drawn = () => text.locator("img").evaluateAll((all) => all.filter((i) => i.naturalWidth).map((i) => i.src));
  await expect.poll(drawn).toHaveLength(sources.length);
  await expect
    .poll(() => text.locator("figcaption").allInnerTexts())
    .toEqual([expect.stringContaining("not drawn in the browser"), expect.stringContaining("line 2")]);
  const light = await drawn();
  await page.getByRole("button", { name: "Light or dark" }).click();
  await expect.poll(async () => (await drawn()).filter((src) => !light.includes(src))).toHaveLength(sources.length);
});

test("nothing in a note runs or loads", async () => {
  const { page, text, loaded } = await show(
    [
      '<img src="/probe" onerror="window.ran = 1"><script>window.ran = 1</script>',
      "![a photo](/probe.png) [run](javascript:window.ran=1) [[<b>x</b>]]",
      fenced(`flowchart LR\n A["<img src='/probe' onerror='window.ran=1'>"]\n click A "javascript:window.ran=1"`),
    ].join("\n\n"),
  );
  await text.locator(".mermaid img").click();
  expect(await text.innerText()).toMatch(/<img src="\/probe"[^]*a photo \[run\]\(javascript.*<b>x<\/b>/);
  expect(await text.locator("img, script, b").count()).toBe(1);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect((await loaded()).join()).toContain("draw-diagram");
  expect((await loaded()).join()).not.toContain("probe");
});
