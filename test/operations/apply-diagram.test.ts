import { expect, test } from "vitest";
import { connect } from "../support/bridge";
import { arrow, canvas, card, fileCard, group } from "../support/canvas";
import { link, makeVault, note, shop } from "../support/vault";

const CARDS = [
  group("g", "Checkout", 0, 0, 600),
  card("a", "Cart\n\nHolds the items.", 20, 20),
  card("b", "Payment form", 20, 200),
  fileCard("f", "Shop/Nodes/Catalog.md", 900, 0),
];
const ARROWS = [arrow("a", "b"), arrow("f", "a")];

async function start(text = canvas(CARDS, ARROWS), files = {}) {
  const vault = makeVault({ ...shop({ Catalog: { type: "epic" } }), "Ideas/Sketch.canvas": text, ...files });
  const agent = await connect(vault);
  return { vault, agent, apply: (more = {}) => agent.call("apply_diagram", { diagram: "Sketch", ...more }) };
}

test("a preview writes nothing, and tells what applying then does", async () => {
  const { vault, agent, apply } = await start();
  const before = vault.snapshot();
  expect((await apply({ preview: true })).replace(/ \(n-\w+\)/g, "")).toMatchInlineSnapshot(`
    "Preview: nothing was written.
    Would add 3 nodes and 2 dependencies.
    - Checkout epic
      - Cart feature
      - Payment form feature
    Dependencies:
    - Cart depends on Catalog
    - Payment form depends on Cart
    Already there: Catalog."
  `);
  expect(vault.snapshot()).toEqual(before);
  expect(await agent.call("get_project_context")).not.toContain("Cart");

  expect(await apply({ diagram: `${vault.path}/Ideas/Sketch.canvas` })).toContain("Added 3 nodes and 2 dependencies.");
  expect(vault.properties("Payment form")).toMatchObject({ parent: "[[Checkout]]", depends_on: ["[[Cart]]"] });
  expect(vault.properties("Cart").depends_on).toEqual(["[[Catalog]]"]);
  expect(vault.read("Cart")).toContain("Holds the items.");
});

test("applying again adds only what is new, also after nodes were renamed and moved", async () => {
  const { vault, agent, apply } = await start();
  await apply();
  await agent.call("update_node", { node: "Cart", title: "Basket" });
  await agent.call("move_node", { node: "Checkout", parent: "" });
  const before = vault.snapshot();
  expect(await apply()).toMatch(/Added 0 nodes and 0 dependencies[^]*Cart is Basket/);
  expect(vault.snapshot()).toEqual(before);

  vault.write("Ideas/Sketch.canvas", canvas([...CARDS, card("r", "Receipt", 20, 400)], [...ARROWS, arrow("r", "b")]));
  expect(await apply()).toContain("Added 1 node and 1 dependency.");
  expect(vault.properties("Payment form").depends_on).toEqual(["[[Basket]]", "[[Receipt]]"]);
});

test("a diagram's canvas goes under the diagram's node, and other notes are left out", async () => {
  const { vault, apply } = await start(
    canvas([card("a", "Filters"), fileCard("p", "photo.png"), card("n", "[[Catalog]]")], [arrow("p", "a")]),
    { "Shop/Diagrams/Parts.md": note({ type: "diagram", attached_to: link("Catalog") }, "![[Sketch.canvas]]\n") },
  );
  expect(await apply({ diagram: "Parts" })).toMatch(
    /Added 1 node and 0 dep[^]*not a node of this project:\n- photo.png/,
  );
  expect(vault.properties("Filters")).toMatchObject({ type: "feature", parent: "[[Catalog]]" });
});

test("another canvas with the same card ids is another canvas", async () => {
  const { vault, apply } = await start(undefined, { "Other.canvas": canvas([card("a", "Search")]) });
  await apply();
  await apply({ diagram: "[[Other.canvas]]" });
  expect(vault.properties("Search").type).toBe("epic");
});

test("a title that names no thing is kept, with a hint", async () => {
  const { vault, apply } = await start(canvas([card("a", "Implement login")]));
  expect(await apply()).toContain('Try "Login".');
  expect(vault.properties("Implement login").status).toBe("todo");
});

test.each([
  ["Sketch", canvas(CARDS, [...ARROWS, arrow("b", "a")]), /loop[^]*Payment form/],
  ["Sketch", canvas(CARDS, [arrow("g", "a")]), /loop[^]*Checkout/],
  ["Sketch", "{}", /no card with a title/],
  ["../Nowhere", "{}", /no canvas "..\/Nowhere.canvas" in the vault. It has: Ideas\/Sketch.canvas/],
])("what can't be applied is refused, and nothing is written (%#)", async (diagram, text, reason) => {
  const { vault, agent } = await start(text);
  const before = vault.snapshot();
  expect(await agent.refusal("apply_diagram", { diagram })).toMatch(reason);
  expect(vault.snapshot()).toEqual(before);
});

test("the tool is short in the tool list", async () => {
  const { tools } = await (await start()).agent.client.listTools();
  expect(JSON.stringify(tools.find(({ name }) => name === "apply_diagram")).length).toBeLessThanOrEqual(550);
});
