import { describe, expect, test } from "vitest";
import { connect } from "../support/bridge";
import { arrow, canvas, card } from "../support/canvas";
import { choose, HOSTS, openInBrowser } from "../support/view-hosts";
import { link, makeVault, note, shop } from "../support/vault";

const TEXT = "Holds items.\n\nUntil payment.\n\nOne a member.\n\n## Done when\n- [ ] It adds up\n- [ ] It adds up\n";
const HOSTILE = "<img src=x onerror=alert(1)>";

const plan = () =>
  makeVault({
    ...shop({
      Checkout: { type: "epic", release: link("MVP") },
      Cart: { id: "n-cart0000", type: "story", parent: link("Checkout"), tags: ["ui", "old"], body: TEXT },
      Payment: { type: "story", parent: link("Checkout") },
    }),
    "Shop/Releases/MVP.md": note({ type: "release" }, "Sell one thing.\n"),
    "Shop/Requirements/Cents.md": note({ type: "requirement", applies_to: link("Checkout") }, "Whole cents.\n"),
    "Shop/Docs/Guide.md": note({ type: "doc", attached_to: link("Shop") }, "How we work.\n"),
  });

describe.each(HOSTS)("the inspector in %s", (_, openView) => {
  async function start(vault = plan(), ...path: string[]) {
    const { page, view } = await openView(vault, "inspector");
    const button = (name: string) => view.getByRole("button", { name, exact: true }).first();
    const field = (name: string) => view.getByRole("textbox", { name, exact: true });
    const go = async (...titles: string[]) => {
      for (const title of titles) {
        await view.locator(".va-note-link", { hasText: title }).first().click();
        await expect.poll(() => view.locator("h2").first().evaluate(titleIn)).toBe(title);
      }
    };
    const enter = async (name: string, text: string) => {
      await field(name).fill(text);
      await page.keyboard.press("Enter");
    };
    const set = async (property: string, value: string) => {
      await view.locator(`[data-property="${property}"]`).click();
      await choose(page, value);
    };
    const rewrite = async (section: string, text: string) => {
      await button(`Edit ${section.toLowerCase()}`).click();
      await field(section).fill(text);
      await page.keyboard.press("Control+Enter");
      await field(section).waitFor({ state: "detached" });
    };
    const fillDialog = async (...values: string[]) => {
      for (const [at, value] of values.entries())
        await page.getByRole("dialog").getByRole("textbox").nth(at).fill(value);
      await page.keyboard.press(values.length > 1 ? "Control+Enter" : "Enter");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    };
    const has = (name: string, properties: object) =>
      expect.poll(() => vault.properties(name)).toMatchObject(properties);
    await go(...path);
    return { vault, page, view, button, field, go, enter, set, rewrite, fillDialog, has };
  }
  const titleIn = (heading) => heading.querySelector("textarea")?.value ?? heading.textContent;

  test("ticks the box that was clicked, though a comment above it has boxes too", async () => {
    const text = "%%\n- [ ] Paid\n%%\n<!--\n- [ ] Paid\n-->\n\n> [!todo] Done when\n> - [ ] Paid\n";
    const files = shop({ Checkout: { type: "epic" }, Cart: { parent: link("Checkout"), body: text } });
    const { vault, view } = await start(makeVault(files), "Checkout", "Cart");
    await view.getByRole("checkbox").click();
    await expect.poll(() => vault.read("Cart")).toContain(text.replace("> - [ ]", "> - [x]"));
  });

  test("adds a lesson to a node, and corrects it from the project", async () => {
    const { vault, button, go, rewrite, fillDialog, enter, has } = await start(plan(), "Checkout", "Cart");
    await button("Add a lesson").click();
    await fillDialog("Totals are cached", "src/cart");
    await has("Totals are cached", { type: "lesson", applies_to: "[[Cart]]", files: ["src/cart"] });
    await go("Shop", "Totals are cached");
    await rewrite("Lesson", "Totals are not cached");
    await enter("Files", "src/totals");
    await has("Totals are not cached", { files: ["src/totals"] });
    expect(vault.paths("Shop/Lessons/")).toHaveLength(1);
  });

  test("edits everything about a node", async () => {
    const { vault, page, view, button, field, enter, set, fillDialog, has } = await start(plan(), "Checkout", "Cart");
    expect(await view.getByRole("region", { name: "Requirements" }).innerText()).toMatch(/Cents[^]*Checkout[^]*Whole/);
    await set("Priority", "P1");
    await set("Level", "Task");
    await enter("Assignee", "owner");
    await field("Files").fill("src/{a,b}/**; x.sql");
    await page.keyboard.press("Tab");
    await has("Cart", { priority: "P1", type: "task", assignee: "owner", files: ["src/{a,b}/**", "x.sql"] });

    await view.getByRole("checkbox").nth(1).click();
    await expect.poll(() => vault.read("Cart")).toContain(TEXT.replace(/\[ \](.*\n)$/, "[x]$1"));
    await button("Add a dependency").click();
    await fillDialog("Pay");
    await has("Cart", { depends_on: ["[[Payment]]"] });
    await button("Remove Payment").click();
    await expect.poll(() => vault.properties("Cart").depends_on).toBeUndefined();

    await button("Add a requirement").click();
    await fillDialog("Small carts", "At most 50 items.");
    await has("Small carts", { applies_to: "[[Cart]]" });
    await button("Add a document or diagram").click();
    await choose(page, "Document…");
    await fillDialog("Cart notes", "Some **notes**");
    await view.locator(".va-document strong", { hasText: "notes" }).waitFor();
    await field("A note for whoever works on it").fill("Mind the tax.");
    await button("Add to the log").click();
    await view.locator(".va-log-entry", { hasText: "Mind the tax." }).waitFor();
    await expect.poll(() => field("A note for whoever works on it").inputValue()).toBe("");

    await enter("Title", "");
    await page.locator(".notice", { hasText: "A title can't be empty" }).waitFor();
    await page.keyboard.press("Escape");
    expect(await field("Title").inputValue()).toBe("Cart");
    await enter("Title", HOSTILE);
    await button("Checkout").click();
    await view.getByRole("region", { name: "Children" }).getByText(HOSTILE).waitFor();
    expect(await view.locator("img").count()).toBe(0);
  });

  test("saves only what the person changed, though an agent changed the note meanwhile", async () => {
    const { vault, page, view, button, field, has } = await start(plan(), "Checkout", "Cart");
    const agent = await connect(vault);
    const agentDoes = async (input: object, priority: string) => {
      await agent.call("update_node", { node: "Cart", priority, ...input });
      await view.locator('[data-property="Priority"]', { hasText: priority }).waitFor();
    };
    await button("Edit description").click();
    await field("Description").fill(TEXT.replace("Holds items.", "Holds tools."));
    await field("Tags").fill("ui, mine");
    await agentDoes({ tags: ["ui", "old", "theirs"], assignee: "claude", append: "From the agent." }, "P1");
    expect(await field("Tags").inputValue()).toBe("ui, mine");
    await page.keyboard.press("Enter");
    await has("Cart", { tags: ["ui", "theirs", "mine"] });
    await button("Save").click();
    await expect.poll(() => vault.read("Cart")).toMatch(/Holds tools\.[^]*From the agent\./);
    await has("Cart", { priority: "P1", assignee: "claude" });

    await button("Edit description").click();
    await field("Description").fill((await field("Description").inputValue()).replace("Until payment.", "Mine."));
    vault.edit("Cart", "Until payment.", "Theirs.");
    await view.getByRole("alert").getByText("Theirs.").waitFor();
    await page.keyboard.press("Control+Enter");
    await agentDoes({}, "P3");
    expect(vault.read("Cart")).toContain("Theirs.");
    await button("Keep mine").click();
    await expect.poll(() => vault.read("Cart")).toMatch(/Mine\.[^]*From the agent\./);
  });

  test("keeps half-typed text when the selection moves on, the window reloads or the note is deleted", async () => {
    const { vault, page, view, button, field, go } = await start(plan(), "Checkout", "Cart");
    const before = vault.snapshot();
    await button("Edit description").click();
    await field("Description").fill("Half a thou");
    await go("Checkout", "Payment");
    await page.reload();
    await view.locator(".va-unsaved").getByRole("button", { name: "Cart" }).click();
    expect(await field("Description").inputValue()).toBe("Half a thou");
    expect(vault.snapshot()).toEqual(before);

    await (await connect(vault)).call("delete_node", { node: "Cart" });
    await view.locator(".va-unsaved", { hasText: "now deleted" }).getByText("Half a thou").waitFor();
    await button("Discard it").click();
    await view.locator(".va-unsaved").waitFor({ state: "detached" });
  });

  test("edits the project, a release, a document and a requirement", async () => {
    const { vault, page, button, go, enter, set, rewrite, fillDialog, has } = await start();
    await set("Review", "You accept all work");
    await enter("Code", "../code");
    await rewrite("Description", "A shop.");
    await has("Shop", { review: true, repo: "../code" });
    expect(vault.read("Shop")).toMatch(/---\nA shop\.\n$/);

    await go("MVP");
    await enter("Date", "2027-03-01");
    await rewrite("Goal", "Sell two things.");
    await enter("Title", "Launch");
    await has("Checkout", { release: "[[Launch]]" });
    expect(vault.read("Launch")).toMatch(/date: "?2027-03-01[^]*Sell two things/);

    await button("Back").click();
    await go("Guide");
    await rewrite("Text", "How we test.");
    await button("Limit it to a node").click();
    await fillDialog("Cart");
    await has("Guide", { attached_to: "[[Cart]]" });

    await go("Cart", "Cents");
    await set("Kind", "Constraint");
    await rewrite("Rule", "No fractions.");
    await has("Cents", { kind: "CON" });
    expect(vault.read("Cents")).toContain("No fractions.");
    await button("More").click();
    await choose(page, "Delete…");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect.poll(() => vault.has("Shop/Requirements/Cents.md")).toBe(false);
  });

  test("won't write a list anew while one of its links leads nowhere", async () => {
    const links = (...names: string[]) => `[${names.map(link).join(", ")}]`;
    const vault = plan().writeAll({
      "Shop/Requirements/Euros.md": note({
        type: "requirement",
        applies_to: links("Cart", "Payment", "Gone"),
        supersedes: links("Cents", "Lost"),
      }),
    });
    const { page, button } = await start(vault, "Checkout", "Cart", "Euros");
    const before = vault.snapshot();
    for (const [other, missing] of Object.entries({ Payment: "Gone", Cents: "Lost" })) {
      await button(`Remove ${other}`).click();
      await page.locator(".notice", { hasText: new RegExp(`mend first.*${missing}`) }).waitFor();
    }
    expect(vault.snapshot()).toEqual(before);
  });

  test("the Enter that ends a composed word picks nothing", async () => {
    const { page, button, fillDialog, has } = await start(plan(), "Guide");
    await button("Limit it to a node").click();
    await page.getByRole("dialog").getByRole("textbox").dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await fillDialog("Payment");
    await has("Guide", { attached_to: "[[Payment]]" });
  });

  test("previews a canvas, and applies it under a node", async () => {
    const vault = plan();
    vault.write(
      "Ideas.canvas",
      canvas([card("a", "Coupons"), card("b", `Photo ${HOSTILE}`, 0, 99)], [arrow("a", "b")]),
    );
    const { page, button, has } = await start(vault, "Checkout");
    const before = vault.snapshot();
    const dialog = page.getByRole("dialog");
    const preview = async () => {
      await button("More").click();
      await choose(page, "Add from a canvas…");
    };
    await preview();
    await dialog.getByText(`Photo ${HOSTILE} depends on Coupons`).waitFor();
    expect(vault.snapshot()).toEqual(before);
    await dialog.getByRole("button", { name: "Apply" }).click();
    await page.locator(".notice", { hasText: "Added 2 nodes and 1 dependency." }).waitFor();
    await has("Coupons", { parent: "[[Checkout]]" });
    await preview();
    await dialog.getByText("Everything on this canvas is already in the plan.").waitFor();
  });
});

test("on a phone, a tap opens the inspector over the view, and a tab brings the view back", async () => {
  const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
  const { page, view } = await openInBrowser(plan(), "activity", phone);
  // The digest moves what is below it when it arrives, which could happen in the middle of the tap.
  await view.locator('.va-digest[aria-busy="false"]').waitFor();
  await view.getByRole("button", { name: "Cart" }).tap();
  await page.locator(".va-inspector").getByText("Holds items.").waitFor();
  await page.getByRole("tab", { name: "Activity" }).tap();
  await page.locator(".va-inspector").waitFor({ state: "detached" });
});
