import { describe, expect, test } from "vitest";
import { connect, nextIn } from "../support/bridge";
import { choose, HOSTS } from "../support/view-hosts";
import { link, makeVault, shop } from "../support/vault";
import { cardIn, dragBetween, fingersOn, PHONE, pickCard, spotOn, under } from "./canvas/cards";

const plan = (cart = {}) =>
  makeVault(
    shop({
      Sales: { type: "epic", order: 1 },
      Cart: under("Sales", 1, cart),
      Payment: under("Sales", 2),
      Stock: { type: "epic", order: 2 },
      Shelves: under("Stock", 1),
    }),
  );

describe.each(HOSTS)("the building blocks in %s", (_host, open) => {
  test("drawing and removing an arrow changes the note, the marks and the agent's next task", async () => {
    const vault = plan();
    const [{ page, view }, agent] = await Promise.all([open(vault, "blocks"), connect(vault)]);
    const card = cardIn(view);
    const marks = () =>
      Promise.all(["Cart", "Payment", "Shelves"].map((title) => card(title).getAttribute("data-ready")));
    const draw = async (from: string, to: string) =>
      dragBetween(page, await spotOn(card(from), 0.5, 1), await spotOn(card(to)));
    const next = async () => nextIn(await agent.call("get_next_task"));
    expect([await marks(), await next()]).toEqual([["Next", "Ready", "Ready"], "Cart"]);

    await draw("Payment", "Cart");
    await expect.poll(marks).toEqual([null, "Next", "Ready"]);
    await expect.poll(() => vault.properties("Cart").depends_on).toEqual(["[[Payment]]"]);
    expect(await next()).toBe("Payment");

    await view.getByRole("button", { name: "Next: Payment" }).waitFor();

    const before = vault.snapshot();
    await draw("Cart", "Payment");
    await page.locator(".notice", { hasText: "wait on itself" }).waitFor();
    expect(vault.snapshot()).toEqual(before);

    await draw("Stock", "Sales");
    await expect.poll(marks).toEqual([null, null, "Next"]);
    await expect.poll(next).toBe("Shelves");
    await agent.call("complete_task", { node: "Shelves", summary: "Built." });
    await expect.poll(marks).toEqual([null, "Next", null]);

    const onArrow = await spotOn(card("Payment"), 0.5, 1.3);
    await page.mouse.click(onArrow.x, onArrow.y);
    await choose(page, "Remove Payment → Cart");
    await expect.poll(marks).toEqual(["Next", "Ready", null]);
    await expect.poll(() => vault.properties("Cart").depends_on).toBeUndefined();
    expect(await next()).toBe("Cart");
  });

  test("the keys add and remove arrows, and a folded block counts its ready work", async () => {
    const vault = plan({ depends_on: [link("Shelves")] });
    const { page, view } = await open(vault, "blocks");
    const card = cardIn(view);
    const pickBy = async (key: string, title: string) => {
      await page.keyboard.press(key);
      await page.getByRole("dialog").getByLabel("Find").fill(title);
      await page.keyboard.press("Enter");
    };
    await pickCard(card("Cart"));
    await pickBy("Shift+D", "Shelves");
    await expect.poll(() => card("Cart").getAttribute("data-ready")).toBe("Next");
    await pickBy("d", "Payment");
    await expect.poll(() => vault.properties("Cart").depends_on).toEqual(["[[Payment]]"]);
    await card("Sales").locator("[data-part=fold]").click();
    await card("Sales").getByText("1 ready").waitFor();
    expect(await card("Cart").count()).toBe(0);
  });

  test("the selected card's arrows are highlighted, also after a picture was exported", async () => {
    const { page, view } = await open(plan({ depends_on: [link("Shelves")] }), "blocks");
    const highlighted = () =>
      view.locator(".va-graph").evaluate((graph) => Reflect.get(graph, "_cyreg").cy.$(".highlighted").length);
    await pickCard(cardIn(view)("Cart"));
    await expect.poll(highlighted).toBe(1);
    await view.getByLabel("More").click();
    await choose(page, "Export as PNG");
    expect(await highlighted()).toBe(1);
  });

  test("a finger draws an arrow and taps it away", async () => {
    const vault = makeVault(shop({ Sales: { type: "epic" }, Cart: under("Sales", 1), Payment: under("Sales", 2) }));
    const { page, view } = await open(vault, "blocks", PHONE);
    const card = cardIn(view);
    const fingers = await fingersOn(page);
    await fingers.press(await spotOn(card("Payment")));
    await view.locator("[data-dragging]").waitFor();
    await fingers.move(await spotOn(card("Cart")));
    await fingers.lift();
    await card("Payment").getByText("Next").waitFor();
    await expect.poll(() => vault.properties("Cart").depends_on).toEqual(["[[Payment]]"]);

    const onArrow = await spotOn(card("Payment"), 0.52, 1.45);
    await page.touchscreen.tap(onArrow.x, onArrow.y);
    await page.locator(".menu .menu-item").getByText("Remove Payment → Cart").tap();
    await expect.poll(() => vault.properties("Cart").depends_on).toBeUndefined();
  });
});
