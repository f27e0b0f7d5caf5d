import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { connect } from "../support/bridge";
import { startObsidian } from "../support/obsidian/launch";
import { choose, HOSTS, newPage } from "../support/view-hosts";
import { link, makeVault, note, shop } from "../support/vault";
import { cardIn, dragBetween, fingersOn, outlineIn, PHONE, pickCard, selectionIn, spotOn, under } from "./canvas/cards";
import { hold } from "./dragging";

const HOSTILE = "<img src=x onerror=alert(1)>";

const plan = (more = {}) =>
  makeVault(
    shop({
      Sales: { type: "epic", order: 1 },
      Cart: under("Sales", 1, { type: "story" }),
      Payment: under("Sales", 2, { type: "story", tags: ["money"] }),
      Stock: { type: "epic", order: 2 },
      Shelves: under("Stock", 1, { type: "story", assignee: "owner" }),
      ...more,
    }),
  );

describe.each(HOSTS)("the work breakdown in %s", (host, open) => {
  test("a plan is typed from nothing with Tab and Enter, renamed and deleted in place", async () => {
    const vault = makeVault(shop());
    const { page, view } = await open(vault, "wbs");
    const card = cardIn(view);
    const type = async (title: string, key: string) => {
      await expect.poll(() => view.getByLabel("Title").inputValue()).toBe("");
      await page.keyboard.type(title);
      await page.keyboard.press(key);
      await expect.poll(() => selectionIn(view)).toEqual([title]);
    };
    await view.getByRole("button", { name: "Add the first epic" }).click();
    await type("Sales", "Tab");
    // Without waiting for the note to be saved.
    await page.keyboard.type(`Cart\n\n${HOSTILE}`);
    await view.getByRole("treeitem", { name: "Cart" }).waitFor();
    await expect.poll(() => view.getByLabel("Title").inputValue()).toBe(HOSTILE);
    await page.keyboard.press("Enter");
    await expect.poll(() => selectionIn(view)).toEqual([HOSTILE]);
    await page.keyboard.press("ArrowUp");
    await expect.poll(() => selectionIn(view)).toEqual(["Cart"]);
    await page.keyboard.press("Enter");
    await type("Payment", "Enter");
    await page.keyboard.press("Tab");
    await type("Cards", "Enter");
    expect(await outlineIn(view)).toBe(`Shop -Sales --Cart --Payment ---Cards --${HOSTILE}`);
    await expect.poll(() => vault.properties("Cards")).toMatchObject({ type: "story", parent: "[[Payment]]" });
    expect([await card(HOSTILE).innerText(), await view.locator("img").count()]).toEqual([
      expect.stringContaining(HOSTILE),
      0,
    ]);

    const before = vault.snapshot();
    await page.keyboard.press("Tab");
    await view.getByLabel("Title").fill("Never mind");
    await page.keyboard.press("Escape");
    await view.getByLabel("Title").waitFor({ state: "detached" });
    await page.keyboard.press("F2");
    await view.getByLabel("Title").fill("x".repeat(1001));
    await page.keyboard.press("Enter");
    expect(await view.getByRole("alert").innerText()).toMatch(/1,?000/);
    expect(vault.snapshot()).toEqual(before);
    await page.keyboard.press("Escape");

    await card("Payment").dblclick({ position: { x: 16, y: 36 } });
    await view.getByLabel("Title").fill("Billing");
    await page.keyboard.press("Enter");
    await expect.poll(() => selectionIn(view)).toEqual(["Billing"]);
    await expect.poll(() => vault.properties("Cards").parent).toBe("[[Billing]]");
    await page.keyboard.press("Delete");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect.poll(() => outlineIn(view)).toBe(`Shop -Sales --Cart --${HOSTILE}`);
    await expect.poll(() => vault.paths().join()).not.toMatch(/Billing|Cards/);
    await expect.poll(() => selectionIn(view)).toEqual([HOSTILE]);
  });

  test("cards are moved by dragging and by keys, alone and together, and a refused drop says why", async () => {
    const vault = plan();
    const { page, view } = await open(vault, "wbs");
    const card = cardIn(view);
    const drag = async (from: string, to: string, across?: number, down?: number) =>
      dragBetween(page, await spotOn(card(from)), await spotOn(card(to), across, down));
    const shows = (outline: string) => expect.poll(() => outlineIn(view)).toBe(outline);

    await drag("Cart", "Stock");
    await shows("Shop -Sales --Payment -Stock --Shelves --Cart");
    await expect.poll(() => vault.properties("Cart").parent).toBe("[[Stock]]");
    await drag("Cart", "Shelves", 0.5, 0.1);
    await shows("Shop -Sales --Payment -Stock --Cart --Shelves");
    await expect.poll(() => vault.properties("Cart").order - vault.properties("Shelves").order).toBeLessThan(0);
    await drag("Sales", "Stock", 0.95, 0.7);
    await shows("Shop -Stock --Cart --Shelves -Sales --Payment");
    await expect.poll(() => vault.properties("Stock").order - vault.properties("Sales").order).toBeLessThan(0);

    const before = vault.snapshot();
    await drag("Stock", "Cart");
    await page.locator(".notice", { hasText: "can't be moved under itself" }).waitFor();
    expect(vault.snapshot()).toEqual(before);

    await pickCard(card("Cart"));
    await page.keyboard.press("ControlOrMeta+a");
    await expect.poll(() => selectionIn(view)).toEqual(["Stock", "Cart", "Shelves", "Sales", "Payment"]);
    await pickCard(card("Shelves"));
    await pickCard(card("Cart"), { modifiers: ["ControlOrMeta"] });
    await drag("Cart", "Payment", 0.5, 0.9);
    await shows("Shop -Stock -Sales --Payment --Cart --Shelves");

    await pickCard(card("Shelves"));
    await page.keyboard.press("Alt+ArrowUp");
    await shows("Shop -Stock -Sales --Payment --Shelves --Cart");
    await page.keyboard.press("Alt+ArrowRight");
    await page.getByRole("dialog").getByRole("button", { name: "Move" }).click();
    await page.locator("dialog").waitFor({ state: "detached" });
    await shows("Shop -Stock -Sales --Payment ---Shelves --Cart");
    await expect.poll(() => vault.properties("Shelves")).toMatchObject({ type: "task", parent: "[[Payment]]" });
    await page.keyboard.press("Alt+ArrowLeft");
    await shows("Shop -Stock -Sales --Payment --Shelves --Cart");

    await page.keyboard.press("Escape");
    await page.keyboard.down("Shift");
    await dragBetween(page, await spotOn(card("Cart"), 0.9, 1.5), await spotOn(card("Shelves")));
    await page.keyboard.up("Shift");
    await expect.poll(() => selectionIn(view)).toEqual(["Shelves", "Cart"]);
    await pickCard(card("Cart"), { button: "right" });
    await choose(page, "Set status…");
    await choose(page, "Cancelled");
    await expect
      .poll(() => ["Shelves", "Cart"].map((title) => vault.properties(title).status))
      .toEqual(["cancelled", "cancelled"]);
  });

  test("folds, focus, search and filters choose what shows, and shipped work waits to be asked for", async () => {
    const vault = plan({ Till: under("Sales", 3, { type: "story", status: "done", release: link("Pilot") }) });
    vault.write("Shop/Releases/Pilot.md", note({ type: "release", status: "shipped" }));
    const { page, view } = await open(vault, "wbs");
    const card = cardIn(view);
    const shows = (outline: string) => expect.poll(() => outlineIn(view)).toBe(outline);
    const filter = async (...entries: string[]) => {
      await view.getByRole("button", { name: "Filter", exact: true }).click();
      for (const entry of entries) await choose(page, entry);
    };
    await shows("Shop -Sales --Cart --Payment -Stock --Shelves");

    const place = await card("Sales").boundingBox();
    await card("Sales").locator("[data-part=fold]").click();
    await shows("Shop -Sales -Stock --Shelves");
    expect(await card("Sales").boundingBox()).toEqual(place);
    await view.getByLabel("Search").fill("paym");
    await shows("Shop -Sales --Payment");
    await view.getByLabel("Search").fill("nowhere");
    await view.getByRole("button", { name: "Show everything" }).click();
    await shows("Shop -Sales -Stock --Shelves");

    const facets = [
      ["Tag", "money", "Shop -Sales --Payment"],
      ["Assignee", "owner", "Shop -Stock --Shelves"],
      ["Release", "Pilot", "Shop -Sales --Till"],
      ["Status", "In progress", "Shop -Sales"],
    ];
    for (const [facet, value, outline] of facets) {
      await filter(`${facet}…`, value);
      await shows(outline);
      await view.getByLabel(`Clear the ${facet.toLowerCase()} filter`).click();
    }

    await filter("Show shipped work");
    await pickCard(card("Sales"));
    await page.keyboard.press("Space");
    await shows("Shop -Sales --Cart --Payment --Till -Stock --Shelves");
    await page.keyboard.press("f");
    await shows("Sales -Cart -Payment -Till");
    await view.getByLabel("Lay out left to right").click();
    await expect
      .poll(async () => (await card("Payment").boundingBox())!.y - (await card("Sales").boundingBox())!.y)
      .toBe(0);
    await view.getByLabel("Show the whole project").click();
    await shows("Shop -Sales --Cart --Payment --Till -Stock --Shelves");

    await card("Shelves").getByText("Shelves").click();
    if (host === "serve") await page.locator(".va-inspector").waitFor();
    else await page.waitForFunction(() => window.app.workspace.getActiveFile()?.basename === "Shelves");
  });

  test("an agent's work shows live and disturbs nothing, the view rests when idle, and it exports a picture", async () => {
    const vault = plan();
    const [{ page, view }, agent] = await Promise.all([open(vault, "wbs"), connect(vault)]);
    const card = cardIn(view);
    const colourOf = (title: string) =>
      card(title)
        .locator("> svg")
        .evaluate((icon) => getComputedStyle(icon).color);
    const gray = /^color\(srgb ([\d.]+) \1 \1\)$/;
    await pickCard(card("Shelves"));
    const { width } = (await card("Cart").boundingBox())!;
    await page.keyboard.press("+");
    await page.keyboard.press("Tab");
    await view.getByLabel("Title").pressSequentially("Half a ti");
    // This waits until the card has stopped moving.
    await card("Cart").hover({ trial: true });
    const place = await card("Cart").boundingBox();
    expect(place!.width).toBeGreaterThan(width);
    expect(await colourOf("Cart")).not.toMatch(gray);

    await agent.call("start_task", { node: "Cart", agent: "worker" });
    await card("Cart").getByText("worker").waitFor();
    await agent.call("complete_task", { node: "Cart", summary: "Built.", agent: "worker" });
    await agent.call("build_hierarchy", { outline: "- Returns" });
    await card("Returns").waitFor();
    expect([await card("Cart").getAttribute("data-status"), await colourOf("Cart")]).toEqual([
      "done",
      expect.stringMatching(gray),
    ]);
    expect(await card("Sales").innerText()).toContain("1/2");
    await agent.call("add_requirement", {
      kind: "CON",
      title: "Euros",
      text: "Prices are in euros.",
      applies_to: ["Sales"],
    });
    await agent.call("create_doc", { node: "Sales", title: "Pricing", text: "By weight." });
    await card("Cart").getByTitle("Needs a recheck").waitFor();
    await card("Sales").getByTitle("1 requirement").waitFor();
    await card("Sales").getByTitle("1 document").waitFor();
    expect(await card("Cart").boundingBox()).toEqual(place);
    await page.keyboard.type("tle");
    await page.keyboard.press("Enter");
    await card("Half a title").waitFor();

    const framesAskedFor = () =>
      page.evaluate(async () => {
        const request = window.requestAnimationFrame;
        let asked = 0;
        window.requestAnimationFrame = (callback) => (asked++, request(callback));
        for (let frame = 0; frame < 10; frame++) await new Promise(request);
        window.requestAnimationFrame = request;
        return asked;
      });
    await expect.poll(framesAskedFor).toBe(0);

    const saved =
      host === "serve"
        ? page.waitForEvent("download").then((download) => download.path())
        : page
            .locator(".notice", { hasText: "Shop.png" })
            .waitFor()
            .then(() =>
              join(
                vault.path,
                vault.paths().find((path) => path.endsWith(".png"))!,
              ),
            );
    await view.getByLabel("More").click();
    await choose(page, "Export as PNG");
    const inks = await page.evaluate(
      async (bytes) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d")!;
        context.drawImage(picture, 0, 0);
        const pixels = new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer);
        return [...new Set(pixels)].map(
          (pixel) => `rgb(${pixel & 255}, ${(pixel >> 8) & 255}, ${(pixel >> 16) & 255})`,
        );
      },
      [...readFileSync(await saved)],
    );
    expect(inks).toEqual(expect.arrayContaining([await colourOf("Payment"), await colourOf("Sales")]));
  });

  test("fingers pan, pinch, select, drag and open the menu at phone width", async () => {
    const vault = makeVault(shop({ Sales: { type: "epic" }, Cart: under("Sales", 1), Payment: under("Sales", 2) }));
    const { page, view } = await open(vault, "wbs", PHONE);
    const card = cardIn(view);
    const fingers = await fingersOn(page);
    const rest = async (title: string) => {
      await fingers.press(await spotOn(card(title)));
      await view.locator("[data-dragging]").waitFor();
    };
    await card("Cart").getByText("Cart").tap();
    await expect.poll(() => selectionIn(view)).toEqual(["Cart"]);

    await rest("Payment");
    await fingers.move(await spotOn(card("Cart"), 0.5, 0.1));
    await fingers.lift();
    await expect.poll(() => outlineIn(view)).toBe("Shop -Sales --Payment --Cart");
    await rest("Payment");
    await fingers.lift();
    await page.locator(".menu .menu-item").getByText("Move later").tap();
    await expect.poll(() => outlineIn(view)).toBe("Shop -Sales --Cart --Payment");
    await expect.poll(() => vault.properties("Cart").order - vault.properties("Payment").order).toBeLessThan(0);

    const { y, width } = (await card("Cart").boundingBox())!;
    await fingers.press({ x: 200, y: 500 });
    await fingers.move({ x: 200, y: 560 });
    await fingers.lift();
    await expect.poll(async () => (await card("Cart").boundingBox())!.y).toBe(y + 60);
    await fingers.press({ x: 100, y: 600 }, { x: 300, y: 600 });
    await fingers.move({ x: 125, y: 600 }, { x: 275, y: 600 });
    await fingers.lift();
    await expect.poll(async () => (await card("Cart").boundingBox())!.width).toBeCloseTo(width * 0.75, 0);
  });

  test("fingers select several cards, and change them together", async () => {
    const vault = makeVault(shop({ Sales: { type: "epic" }, Cart: under("Sales", 1), Payment: under("Sales", 2) }));
    const { page, view } = await open(vault, "wbs", PHONE);
    const card = cardIn(view);
    const tap = (title: string) => page.locator(".menu .menu-item").getByText(title, { exact: true }).tap();
    await hold(card("Cart"));
    await tap("Select several");
    await card("Payment").getByText("Payment").tap();
    await expect.poll(() => selectionIn(view)).toEqual(["Cart", "Payment"]);
    await hold(card("Cart"));
    await tap("Set priority…");
    await tap("P1");
    await expect.poll(() => ["Cart", "Payment"].map((title) => vault.properties(title).priority)).toEqual(["P1", "P1"]);
    await view.getByRole("button", { name: "Done" }).tap();
    await card("Sales").getByText("Sales").tap();
    await expect.poll(() => selectionIn(view)).toEqual(["Sales"]);
  });

  test("a small tree stays whole on the screen when a new card rearranges it, and a menu focuses in place", async () => {
    const vault = makeVault(shop({ Sales: { type: "epic" }, Checkout: under("Sales", 1), Cart: under("Checkout", 1) }));
    const { page, view } = await open(vault, "wbs");
    const card = cardIn(view);
    await pickCard(card("Checkout"));
    const { y } = (await card("Shop").boundingBox())!;
    await page.keyboard.type("\nReturns\n");
    await card("Returns").waitFor();
    expect((await card("Shop").boundingBox())!.y).toBe(y);

    await pickCard(card("Checkout"), { button: "right" });
    expect(await page.locator(".menu .menu-item", { hasText: "Focus" }).count()).toBe(1);
    await choose(page, "Focus here");
    await expect.poll(() => outlineIn(view)).toBe("Checkout -Cart");
  });

  test("of a thousand children only those in sight are drawn, and the keys reach the last", async () => {
    const items = Array.from({ length: 1000 }, (_, at) => [`Item ${at}`, under("Stock", at)]);
    const { page, view } = await open(
      makeVault(shop({ Stock: { type: "epic" }, ...Object.fromEntries(items) })),
      "wbs",
    );
    await pickCard(cardIn(view)("Item 0"));
    await page.keyboard.press("End");
    await cardIn(view)("Item 998").getByText("Item 998").waitFor();
    expect(await view.getByRole("treeitem").count()).toBeLessThan(100);
    await page.keyboard.press("0");
    await expect.poll(async () => (await view.locator(".is-far").first().boundingBox())!.width).toBeCloseTo(104, -0.5);
    await view.getByLabel("More").click();
    await choose(page, "Export as PNG");
    await page.locator(".notice", { hasText: "too large for a readable picture" }).waitFor();
  });
});

test("in Obsidian the view keeps its place over a restart, and draws, pans and types in a pop-out window", async () => {
  const vault = plan();
  const { page, open, restart } = await startObsidian(vault.path, await newPage());
  const card = cardIn(await open("wbs"));
  await card("Stock").locator("[data-part=fold]").click();
  await page.keyboard.press("-");
  const savedState = () =>
    page.evaluate(() => window.app.workspace.getLeavesOfType("vault-architect-wbs")[0].getViewState().state);
  await expect.poll(savedState).toMatchObject({ byProject: { Shop: { anchor: { zoom: 0.8 } } } });
  const place = await card("Cart").boundingBox();
  await restart();
  const view = await open("wbs");
  await expect.poll(() => outlineIn(view)).toBe("Shop -Sales --Cart --Payment -Stock");
  expect(await card("Cart").boundingBox()).toEqual(place);

  const [popout] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() =>
      window.app.workspace.moveLeafToPopout(window.app.workspace.getLeavesOfType("vault-architect-wbs")[0]),
    ),
  ]);
  const moved = cardIn(popout.locator(".va-wbs"));
  await pickCard(moved("Cart"));
  const hasInk = (layers: HTMLCanvasElement[]) =>
    layers.some((layer) => layer.getContext("2d")!.getImageData(0, 0, layer.width, layer.height).data.some(Boolean));
  await expect.poll(() => popout.locator(".va-graph canvas").evaluateAll(hasInk)).toBe(true);
  const [before, beside] = [await spotOn(moved("Cart")), await spotOn(moved("Payment"), 0.5, 2)];
  await dragBetween(popout, beside, { x: beside.x, y: beside.y + 40 });
  await expect.poll(async () => (await spotOn(moved("Cart"))).y).toBeCloseTo(before.y + 40, -0.5);
  await popout.keyboard.press("Enter");
  await popout.getByPlaceholder("New story").fill("Coupons");
  await popout.keyboard.press("Enter");
  await moved("Coupons").waitFor();
  await expect.poll(() => vault.properties("Coupons").parent).toBe("[[Sales]]");
});
